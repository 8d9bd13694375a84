import { setFlagsFromString } from 'node:v8';

/**
 * Keeps V8 from optimising ruff's 10 MB of WebAssembly, which takes seconds and hundreds of megabytes and delays the
 * exit. Flags do that best, but they hold for the whole process and cannot be set back. V8 also optimises no
 * WebAssembly on a thread that is being debugged, so in another program's process this thread debugs itself, and
 * parses a fifth slower. Only a Node without an inspector needs the flags there too.
 */
export async function stayOnBaseline(isOwnProcess: boolean): Promise<void> {
  if (!isOwnProcess && (await debugThisThread())) return;
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
  // Most of its functions never run, and the rest are checked when they first do.
  setFlagsFromString('--wasm-lazy-validation');
}

async function debugThisThread(): Promise<boolean> {
  try {
    const session = new (await import('node:inspector')).Session();
    session.connect();
    session.post('Debugger.enable');
    session.post('Debugger.setSkipAllPauses', { skip: true });
    return true;
  } catch {
    return false;
  }
}
