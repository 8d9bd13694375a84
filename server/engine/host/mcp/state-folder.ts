import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where this user's own state is kept, outside every project. The folder may not exist yet. */
export function userStateFolder(env: Environment = process.env, platform: NodeJS.Platform = process.platform): string {
  const path = platform === 'win32' ? win32 : posix;
  // The XDG specification says to ignore a relative value.
  const absolute = (folder: string | undefined): string | undefined =>
    folder && path.isAbsolute(folder) ? folder : undefined;
  const home = absolute(platform === 'win32' ? env.USERPROFILE : env.HOME) ?? homedir();
  const usual =
    platform === 'win32'
      ? (absolute(env.LOCALAPPDATA) ?? path.join(home, 'AppData', 'Local'))
      : path.join(home, platform === 'darwin' ? 'Library/Application Support' : '.local/state');
  return path.join(absolute(env.XDG_STATE_HOME) ?? usual, 'trismind-lsp');
}
