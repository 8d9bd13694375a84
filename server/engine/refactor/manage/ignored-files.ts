/** An ignore file keeps private files out of git or an image by their paths, which a rename, a move or a copy changes. */
import ignore, { type Ignore } from 'ignore';
import type { Notice } from '../../base/change.ts';
import { t } from '../../base/language.ts';
import { ancestorsOf, joinPath, parentOf } from '../../base/paths.ts';
import type { Store } from '../../db/store.ts';

const MOST_PATHS = 5000;
const MOST_BYTES = 1024 * 1024;

interface Rules {
  /** From the project's root. */
  readonly file: string;
  /** The files of one name work together. */
  readonly name: string;
  readonly rules: Ignore;
  /** A project's path, from the folder that the rules belong to. */
  readonly pathFor: (path: string) => string;
}

/** For a project inside a larger repository, the absolute folders above it, up to that repository's top. */
export function foldersAbove(store: Store): string[] {
  const above: string[] = [];
  for (let folder = store.realPath(''); folder.includes('/'); above.push((folder = parentOf(folder)))) {
    if (store.entry(joinPath(folder, '.git'))) return above;
  }
  return [];
}

/** Such a file still works with a comment in GBK. */
export function looseTextOf(store: Store, path: string): string | undefined {
  const found = store.exact(path, MOST_BYTES);
  return 'status' in found ? undefined : new TextDecoder().decode(Buffer.from(found.content));
}

/** The ignore files that lie above a folder. */
function rulesOver(store: Store, folder: string): Rules[] {
  const root = store.realPath('');
  const holders = [
    ...['', ...ancestorsOf(folder)].map((at) => ({
      at,
      shown: at,
      pathFor: (path: string) => (at === '' ? path : path.slice(at.length + 1)),
    })),
    ...foldersAbove(store).map((at, depth) => ({
      at,
      shown: `${'../'.repeat(depth)}..`,
      pathFor: (path: string) => `${root.slice(at.length + 1)}/${path}`,
    })),
  ];
  return holders.flatMap(({ at, shown, pathFor }) =>
    [...store.list(at).entries.keys()].flatMap((name) => {
      const inner = name === '.git' ? '.git/info/exclude' : name;
      const text = /^\.(?:\w*ignore|git)$/.test(name) ? looseTextOf(store, joinPath(at, inner)) : undefined;
      if (text === undefined) return [];
      const lines = text.split(/\r?\n/).map((pattern, index) => ({ pattern, mark: String(index + 1) }));
      const rules = ignore({ allowRelativePaths: true }).add(lines);
      return { file: joinPath(shown, inner), name: name === '.git' ? '.gitignore' : name, rules, pathFor };
    }),
  );
}

/** The lines that cover something in the folder `from`, when nothing covers it in the folder `to`. */
export function uncoveredNotices(store: Store, from: string, to: string): Notice[] {
  const before = rulesOver(store, from);
  const after = before.length > 0 ? rulesOver(store, to) : [];
  const notices = new Map<string, Notice>();
  // A folder ends in a slash. The list grows while it is walked.
  const tails = before.length > 0 ? ['/'] : [];
  for (const tail of tails) {
    for (const { file, name, rules, pathFor } of before) {
      const line = rules.test(pathFor(from + tail)).rule?.mark;
      if (line && !after.some((other) => other.name === name && other.rules.ignores(other.pathFor(to + tail))))
        notices.set(`${file}:${line}`, { ...ignoreLeft(to), file, line: Number(line) });
    }
    if (!tail.endsWith('/') || tails.length > MOST_PATHS) continue;
    for (const [name, { kind, link }] of store.list(from + tail.slice(0, -1)).entries)
      tails.push(tail + name + (kind === 'folder' && link === undefined ? '/' : ''));
  }
  return [...notices.values()];
}

export function ignoreLeft(newFolder: string): Notice {
  const message = t(
    `This line does not cover ${newFolder}/. If it kept private files out, change it before you commit or publish.`,
    `这一行不再覆盖 ${newFolder}/。如果它用来排除私有文件，请在提交或发布之前修改它。`,
  );
  return { code: 'ignore-left', message };
}
