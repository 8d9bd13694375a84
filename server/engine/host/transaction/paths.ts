export const STATE_FOLDER = '.trismind-lsp';
export const JOURNAL_FILE = `${STATE_FOLDER}/journal.json`;
export const BACKUP_FOLDER = `${STATE_FOLDER}/files`;

/** Where a step keeps what it took out of the project. */
export const oldSlot = (step: number): string => `${BACKUP_FOLDER}/${step}.old`;
/** Where a step's new content waits. While this exists, the step has not begun. */
export const newSlot = (step: number): string => `${BACKUP_FOLDER}/${step}.new`;

// Windows drops trailing dots and spaces, and knows a folder by its short name too.
const GIT_FOLDER = /^(?:\.git|git~\d+)[. ]*$/i;
const OWN_FOLDER = /^(?:\.trismind-lsp|trismi~\d+)[. ]*$/i;
const ONLY_DOTS = /^[. ]*$/;

/** Whether a write may name this path: inside the root on every system, and in neither git's folder nor ours. */
export function isProjectPath(path: string): boolean {
  if (path.includes('\\') || path.includes('\0') || /^[a-z]:/i.test(path)) return false;
  if (process.platform === 'win32' && path.includes(':')) return false;
  return path
    .split('/')
    .every((name, depth) => !ONLY_DOTS.test(name) && !GIT_FOLDER.test(name) && !(depth === 0 && OWN_FOLDER.test(name)));
}
