import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where this user's own state is kept, outside every project. The folder may not exist yet. */
export function userStateFolder(env: Environment = process.env, platform: NodeJS.Platform = process.platform): string {
  return userFolder(env, platform, env.XDG_STATE_HOME, {
    darwin: 'Library/Application Support',
    other: '.local/state',
  });
}

/** Where what only saves time is kept. */
export function userCacheFolder(env: Environment = process.env, platform: NodeJS.Platform = process.platform): string {
  const folder = userFolder(env, platform, env.XDG_CACHE_HOME, { darwin: 'Library/Caches', other: '.cache' });
  // Windows has one place for both.
  return platform === 'win32' ? win32.join(folder, 'cache') : folder;
}

function userFolder(
  env: Environment,
  platform: NodeJS.Platform,
  chosen: string | undefined,
  inHome: { readonly darwin: string; readonly other: string },
): string {
  const path = platform === 'win32' ? win32 : posix;
  // The XDG specification says to ignore a relative value.
  const absolute = (folder: string | undefined): string | undefined =>
    folder && path.isAbsolute(folder) ? folder : undefined;
  const home = absolute(platform === 'win32' ? env.USERPROFILE : env.HOME) ?? homedir();
  const usual =
    platform === 'win32'
      ? (absolute(env.LOCALAPPDATA) ?? path.join(home, 'AppData', 'Local'))
      : path.join(home, platform === 'darwin' ? inHome.darwin : inHome.other);
  return path.join(absolute(chosen) ?? usual, 'trismind-lsp');
}
