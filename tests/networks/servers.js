// nginx and coturn, run from the files that docs/hosting.md hands out.

import { LAN_ADDRESS, ROOT, until } from "../browser/support/index.js";

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";

import { temporaryDirectory } from "./homes.js";

/** For `openPlayer`, since the certificate is the test's own. */
export const TRUSTING = { context: { ignoreHTTPSErrors: true } };
export const SECURE_URL = `https://${LAN_ADDRESS}/`;

const recipe = (name) => readFileSync(path.join(ROOT, "docs/hosting", name), "utf8");

async function startDaemon(t, program, args, port) {
  const child = spawn(program, args);
  let log = "";
  for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (log += text));
  const exited = once(child, "close");
  t.after(() => child.kill("SIGKILL") && exited);
  const listens = async () => {
    if (child.exitCode !== null) throw new Error(`${program} ended: ${log}`);
    const socket = connect(port, LAN_ADDRESS);
    const isOpen = await once(socket, "connect").catch(() => false);
    socket.destroy();
    return isOpen;
  };
  await until(`${program} listens`, listens, { explain: () => log });
}

/** Serves `SECURE_URL` from port 3536 on loopback, and with `twoInstances` from 3537 as well. */
export async function startNginx(t, { twoInstances = false } = {}) {
  const directory = temporaryDirectory(t);
  const certificate = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test
    -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", certificate.split(/\s+/), { cwd: directory, stdio: "ignore" });
  let site = recipe("nginx.conf").replaceAll("/etc/letsencrypt/live/duel.example.org", directory);
  if (twoInstances) site = site.replace("# server 127", "server 127");
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${directory};`)
    .join(" ");
  const file = path.join(directory, "nginx.conf");
  writeFileSync(
    file,
    `daemon off; master_process off; user root; pid ${directory}/pid; error_log stderr;
    events { worker_connections 1024; }
    http { access_log off; ${scratch}\n${site} }`,
  );
  await startDaemon(t, "nginx", ["-e", "stderr", "-c", file], 443);
}

/** Returns the flags that tell `moonspire serve` of it. */
export async function startCoturn(t) {
  const directory = temporaryDirectory(t);
  const [config, secretFile] = ["conf", "secret"].map((name) => path.join(directory, name));
  const secret = randomUUID();
  writeFileSync(secretFile, `${secret}\n`);
  writeFileSync(config, recipe("turnserver.conf").replace("CHANGE-ME", secret));
  const local = `--listening-ip ${LAN_ADDRESS} --relay-ip ${LAN_ADDRESS} --log-file stdout
    --pidfile ${directory}/pid --db ${directory}/db`;
  await startDaemon(t, "turnserver", ["-c", config, ...local.split(/\s+/)], 3478);
  return ["--turn", `turn:${LAN_ADDRESS}:3478`, "--turn-secret-file", secretFile];
}
