import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { compareText } from '../../base/text.ts';
import { AGENTS_FILE } from '../../edit/markdown/synced-block.ts';

/** What has been asked for so far. The block records it, so that a settings file that went missing is drift too. */
export interface Setup {
  readonly platforms: readonly string[];
  /** Those of them that validate after each edit. */
  readonly hooks: readonly string[];
}

const VERSION = 1;
const SETUP_LINE = /^<!-- trismind-lsp:setup v(\d+) (.*)$/gm;

export function joinSetups(setups: readonly Setup[]): Setup {
  const union = (names: string[]): string[] => [...new Set(names)].sort(compareText);
  const platforms = union(setups.flatMap((setup) => setup.platforms));
  return { platforms, hooks: union(setups.flatMap(({ hooks }) => hooks)).filter((name) => platforms.includes(name)) };
}

/** After a merge there may be two lines. Both count. */
export function readSetup(block: string): Setup {
  return joinSetups(
    Array.from(block.matchAll(SETUP_LINE), ([, version = '', fields = '']) => {
      if (Number(version) !== VERSION) throw fromNewerVersion();
      const names = (pattern: RegExp): string[] =>
        pattern.exec(fields)?.[1]?.match(/[a-z][a-z\d]*(?:-[a-z\d]+)*/g) ?? [];
      return { platforms: names(/\bfor=(\S*)/), hooks: names(/\bhooks=(\S*)/) };
    }),
  );
}

export function setupLines({ platforms, hooks }: Setup): string[] {
  if (platforms.length === 0) return [];
  const withHooks = hooks.length === 0 ? '' : ` hooks=${hooks.join(',')}`;
  return [`<!-- trismind-lsp:setup v${VERSION} for=${platforms.join(',')}${withHooks} -->`];
}

function fromNewerVersion(): Refusal {
  return new Refusal(
    'block-too-new',
    t(
      `A newer trismind-lsp wrote the block in ${AGENTS_FILE}. Update trismind-lsp to sync it.`,
      `${AGENTS_FILE} 中的区块由更新版本的 trismind-lsp 写入。请升级 trismind-lsp 后再同步。`,
    ),
  );
}
