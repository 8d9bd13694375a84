import { spawnSync } from 'node:child_process';
import { t } from '../../base/language.ts';
import { errorCode, UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { redactText } from '../../secrets/redact.ts';
import { findProgram } from '../python/find-program.ts';

/** A hook sets these for its own folder, and they would mislead git in ours. */
const OF_ANOTHER_FOLDER = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|\w+_PATHSPECS)$/i;
/** A partial clone would fetch what it lacks, through programs that its own config can name. */
const OFFLINE = {
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
};
const OPTIONS = ['--no-pager', '--literal-pathspecs', '-c', 'core.fsmonitor=false'];

export interface TreeItem {
  readonly kind: 'file' | 'link' | 'submodule';
  readonly id: string;
  /** From the top of the repository. */
  readonly path: string;
}

/** A repository's objects. Only commands that read neither the index nor the working files run, so no filter or hook does. */
export class Repository {
  /** The folder that it was opened at, from its top. */
  readonly prefix: string;
  readonly #folder: string;
  readonly #isShallow: boolean;

  constructor(folder: string) {
    this.#folder = folder;
    const { output, complaint } = this.#run(['rev-parse', '--is-shallow-repository', '--show-prefix']);
    if (!output) {
      throw new UsageError(
        'no-repository',
        t(`git finds no repository at ${folder}: ${complaint}`, `git 在 ${folder} 找不到可用的仓库：${complaint}`),
      );
    }
    const [shallow, prefix = ''] = output.toString().split('\n');
    this.#isShallow = shallow === 'true';
    this.prefix = prefix.replace(/\/$/, '');
  }

  commitOf(revision: string): string {
    const isName = /^[^-^\0][^\0]*$/.test(revision);
    // `:/text` takes the rest of its argument as the text, so the object is peeled in a second step.
    const object = isName && this.#line(['rev-parse', '--verify', '--quiet', revision]);
    const commit = object && this.#line(['rev-parse', '--verify', '--quiet', `${object}^{commit}`]);
    if (commit) return commit;
    const name = quoted(revision);
    const advice = this.#isShallow
      ? fetchAdvice(revision)
      : revision === 'HEAD'
        ? t(' The repository has no commit yet.', '仓库中还没有提交。')
        : '';
    throw new UsageError(
      'unknown-revision',
      t(`git knows no commit named ${name}.`, `git 中没有名为 ${name} 的提交。`) + advice,
    );
  }

  mergeBase(a: string, b: string): string {
    const base = this.#line(['merge-base', this.commitOf(a), this.commitOf(b)]);
    if (base) return base;
    throw new UsageError(
      'unknown-revision',
      t(`${quoted(a)} and ${quoted(b)} have no commit in common.`, `${quoted(a)} 与 ${quoted(b)} 没有共同的提交。`) +
        (this.#isShallow ? fetchAdvice('') : ''),
    );
  }

  /** Everything under a folder, or in the whole commit. */
  *itemsOf(commit: string, folder: string): Generator<TreeItem> {
    const args = ['ls-tree', '-r', '-z', '--full-tree', commit, ...(folder === '' ? [] : ['--', `${folder}/`])];
    const listing = this.#read(args).toString();
    for (const [, mode, id = '', path = ''] of listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g))
      yield { kind: mode === '120000' ? 'link' : mode === '160000' ? 'submodule' : 'file', id, path };
  }

  sizesOf(ids: readonly string[]): number[] {
    const lines = this.#read(['cat-file', '--batch-check'], ids).toString().trimEnd().split('\n');
    const missing = lines.find((line) => !line.includes(' blob '));
    if (missing !== undefined) throw lacksObjects(missing);
    return lines.map((line) => Number(line.split(' ')[2]));
  }

  blobs(ids: readonly string[]): Buffer[] {
    const output = this.#read(['cat-file', '--batch'], ids);
    let at = 0;
    return ids.map(() => {
      const start = output.indexOf('\n', at) + 1;
      const header = output.toString('latin1', at, start - 1);
      if (!header.includes(' blob ')) throw lacksObjects(header);
      at = start + Number(header.split(' ')[2]) + 1;
      return output.subarray(start, at - 1);
    });
  }

  #line(args: readonly string[]): string | undefined {
    return this.#run(args).output?.toString().trim();
  }

  #read(args: readonly string[], lines?: readonly string[]): Buffer {
    const { output, complaint } = this.#run(args, lines?.map((line) => `${line}\n`).join(''));
    if (!output) throw lacksObjects(complaint);
    return output;
  }

  #run(args: readonly string[], input = ''): { output: Buffer | undefined; complaint: string } {
    const inherited = Object.entries(process.env).filter(([name]) => !OF_ANOTHER_FOLDER.test(name));
    const { status, stdout, stderr, error } = spawnSync(gitProgram(), [...OPTIONS, ...args], {
      cwd: this.#folder,
      env: { ...Object.fromEntries(inherited), ...OFFLINE },
      input,
      maxBuffer: Infinity,
      windowsHide: true,
    });
    if (error && errorCode(error) !== 'EPIPE') throw error;
    return { output: status === 0 ? stdout : undefined, complaint: redactText(stderr.toString().trim()) };
  }
}

function gitProgram(): string {
  try {
    return findProgram('git');
  } catch {
    throw new UsageError(
      'no-git',
      t('Reading a revision needs git, which is not on PATH.', '读取历史版本需要 git，但 PATH 中没有它。'),
    );
  }
}

function fetchAdvice(revision: string): string {
  const branch = /^(?:origin\/)?(?!HEAD\b)(\w[\w./-]*)(?:[~^]\d*)*$/.exec(revision)?.[1];
  const isCommit = /^[\da-f]{7,}$/.test(branch ?? '');
  const refs = branch && (isCommit ? (branch.length < 40 ? '' : branch) : `${branch}:refs/remotes/origin/${branch}`);
  const command = `git fetch --unshallow origin ${refs ?? ''}`.trim();
  return t(
    ` This is a shallow clone: run "${command}", or give actions/checkout "fetch-depth: 0".`,
    `这是浅克隆：请运行 "${command}"，或为 actions/checkout 设置 "fetch-depth: 0"。`,
  );
}

function lacksObjects(complaint: string): UsageError {
  return new UsageError(
    'missing-objects',
    t(
      `git cannot read all of that revision, and nothing is fetched for it. In a partial clone, run "git fetch --refetch --no-filter". git says: ${complaint}`,
      `git 无法完整读取该版本，本命令也不会自动拉取。如果是部分克隆，请运行 "git fetch --refetch --no-filter"。git 的提示：${complaint}`,
    ),
  );
}
