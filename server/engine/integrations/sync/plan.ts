import { commandFor } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { UsageError } from '../../base/refusal.ts';
import { Draft } from './draft.ts';
import { requireRealAgentsFile } from './entry-file.ts';
import { guideLines } from './guide.ts';
import { AGENTS_FILE, findBlock, withBlock } from '../../edit/markdown/synced-block.ts';
import { isPlatformName } from './names.ts';
import { PLATFORMS, requirePlatform } from './platforms.ts';
import { joinSetups, readSetup, type Setup, setupLines } from './setup.ts';
import { Project } from '../../model/project.ts';
import type { Plan } from '../../base/change.ts';
import { secretsAround } from './secrets.ts';

/** Writes the block in AGENTS.md, and the settings of the given platforms and of those that were set up before. */
export function planSync(project: Project, platforms: readonly string[] = [], hooks = false): Plan<Setup> {
  const named = platforms.map(requirePlatform);
  requireRealAgentsFile(project);
  const draft = new Draft(project);
  const text = draft.read(AGENTS_FILE);
  const block = findBlock(text);
  const recorded = readSetup(block ? text.slice(block.start, block.end) : '');
  const hooked = hooks ? withHooks(named.length > 0 ? named : recorded.platforms) : [];
  const setup = joinSetups([recorded, { platforms: named, hooks: hooked }]);

  draft.write(AGENTS_FILE, withBlock(text, [...setupLines(setup), ...guideLines(project), '']));
  for (const name of setup.platforms) setUp(draft, name, setup);
  const change = draft.change();
  return { change, notices: draft.notices, details: setup, secrets: change.edits.flatMap(secretsAround) };
}

function withHooks(names: readonly string[]): string[] {
  if (names.length === 0) {
    throw new UsageError(
      'platform-required',
      t(
        `Hooks belong to a platform, and none is set up yet. Name one, as in ${commandFor('syncHooks', 'claude')}.`,
        `钩子属于具体的平台，而目前还没有配置任何平台。请指定平台，例如 ${commandFor('syncHooks', 'claude')}。`,
      ),
    );
  }
  return names.filter(isPlatformName);
}

function setUp(draft: Draft, name: string, setup: Setup): void {
  if (!isPlatformName(name)) {
    const message = t(
      `This version of trismind-lsp does not know the platform "${name}", and left its settings alone.`,
      `此版本的 trismind-lsp 不认识平台 "${name}"，未改动其设置。`,
    );
    return draft.notice({ code: 'platform-unknown', message, file: AGENTS_FILE });
  }
  const platform = PLATFORMS[name];
  for (const step of platform.steps) step(draft, setup);
  if (setup.hooks.includes(name)) for (const step of platform.hooks.steps) step(draft, setup);
}
