// Importing this moves the test file into a network namespace of its own, so that nothing it does
// can leave the machine. Chromium finds no WebRTC candidates on loopback alone, hence the veth pair.

import { spawnSync } from "node:child_process";

/** This machine's address inside the namespace, from a range kept for documentation. */
export const LAN_ADDRESS = "192.0.2.1";

const SET_UP = [
  "ip link set lo up",
  "ip link add lan type veth peer name nowhere",
  `ip address add ${LAN_ADDRESS}/24 dev lan`,
  // An IPv6 address would arrive a second late, and Chromium abandons its downloads when one does.
  "ip link set nowhere addrgenmode none",
  "ip link set lan addrgenmode none",
  "ip link set nowhere up",
  "ip link set lan up",
  "ip route add default via 192.0.2.254",
].join(" && ");

export const isolated = process.env.MOONSPIRE_NAMESPACE === "1";

if (!isolated) {
  const unshare = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];
  if (spawnSync("unshare", [...unshare, "sh", "-c", SET_UP]).status === 0) {
    const node = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
    const { status } = spawnSync(
      "unshare",
      [...unshare, "sh", "-c", `${SET_UP} && exec "$@"`, "sh", ...node],
      { stdio: "inherit", env: { ...process.env, MOONSPIRE_NAMESPACE: "1" } },
    );
    process.exit(status ?? 1);
  }
  console.warn("No network namespace can be made here: the pages meet on this machine's address.");
}
