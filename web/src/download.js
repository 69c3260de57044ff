// Fetches the wasm module with progress, while the browser compiles what has arrived.

/**
 * @param {URL} url
 * @param {(loadedBytes: number) => void} onProgress
 * @returns {Promise<Response>}
 */
export async function download(url, onProgress) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} when asked for the game`);
  }
  // The count reads a copy: browsers keep compiled code only for the response that they fetched.
  count(response.clone(), onProgress).catch(() => {
    // A broken download also fails the compilation, which reports it.
  });
  return response;
}

/**
 * @param {Response} response
 * @param {(loadedBytes: number) => void} onProgress
 */
async function count(response, onProgress) {
  const reader = response.body?.getReader();
  let loadedBytes = 0;
  for (let piece; (piece = (await reader?.read())?.value); ) {
    loadedBytes += piece.length;
    onProgress(loadedBytes);
  }
}
