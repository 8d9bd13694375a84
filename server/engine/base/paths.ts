/** Paths in the engine use "/". The root is the empty path; only an external Knowledge source is absolute. */
export function joinPath(folder: string, name: string): string {
  return folder === '' || folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

const SLASH = 0x2f;

/** V8 leaves JavaScript for `lastIndexOf`, which costs more than this whole search. */
function lastSlashIn(path: string): number {
  let at = path.length - 1;
  while (at >= 0 && path.charCodeAt(at) !== SLASH) at--;
  return at;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, lastSlashIn(path)));
}

export function nameOf(path: string): string {
  return path.slice(lastSlashIn(path) + 1);
}

/** Whether `path` is `folder` or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(joinPath(folder, ''));
}

const ABSOLUTE = /^(?:\/|\\\\|[a-zA-Z]:[\\/])/;

/** In POSIX or Windows form, on any system. */
export function isAbsolutePath(path: string): boolean {
  return ABSOLUTE.test(path);
}

export function withSlashes(systemPath: string): string {
  return process.platform === 'win32' ? systemPath.replaceAll('\\', '/') : systemPath;
}

/** A listing gives U+FFFD for the bytes of a name that are not UTF-8, and nothing is then found under that name. */
export function hasUndecodableName(path: string): boolean {
  return path.includes('\ufffd');
}

/** Names with the same folded form are one file on the usual disks of macOS and Windows. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** `a/b/c` gives `a` and `a/b`. */
export function ancestorsOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index));
}

export function isIgnoredName(name: string): boolean {
  return name.startsWith('.') || name === '__pycache__' || name === 'node_modules';
}
