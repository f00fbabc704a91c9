// Whether the server answers. Ask before opening a socket again: after each handshake that fails,
// Firefox puts off the next one for longer, up to a minute, whereas a fetch goes at once.

const PATIENCE_MS = 4000;

export async function isReachable() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return (await fetch("/healthz", { method: "HEAD", signal })).ok;
  } catch {
    return false;
  }
}
