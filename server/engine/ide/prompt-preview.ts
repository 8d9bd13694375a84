import type { Host } from '../base/host.ts';
import { t } from '../base/language.ts';
import { Refusal } from '../base/refusal.ts';
import { quoted } from '../base/text.ts';
import { promptFileOf, templateUsersOf } from '../model/fragments.ts';
import { type Resource, soleResource } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import type { Given } from '../model/render/names.ts';
import { type RenderedPrompt, renderPrompt } from '../model/render/prompt.ts';
import { measurePrompt, sourcesOfGrants, sourcesOfText, type TokenSource, totalOf } from '../model/render/size.ts';
import { TOKENIZER } from '../model/render/tokens.ts';
import { requireResource } from '../model/require.ts';
import { hasResource, resourcesOf } from '../model/resources.ts';
import { pacer } from '../base/pace.ts';

/** The public JSON of `render ID`. */
export interface PromptPreview extends Omit<RenderedPrompt, 'byFile'> {
  readonly id: string;
  /** An estimate: the sum of the sources. */
  readonly tokens: number;
  /** That of `text` alone, which is what a budget limits. */
  readonly promptTokens: number;
  readonly tokenizer: string;
  readonly sources: readonly TokenSource[];
}

export interface RankedNode {
  readonly id: string;
  readonly file: string;
  /** A Node has both figures, or else the error. */
  readonly tokens?: number;
  readonly promptTokens?: number;
  readonly error?: { readonly code: string; readonly message: string };
}

/** The public JSON of `render`. */
export interface PromptRanking {
  readonly tokenizer: string;
  /** The largest first, and last those that cannot be rendered. */
  readonly nodes: readonly RankedNode[];
}

/** The path of a prompt names its owner, and that of a fragment its first user. */
function ownerOf(project: Project, id: string): Resource {
  const system = soleResource('prompt');
  if (id === system.id || id === `prompt.${system.id}`) return system;
  if (hasResource(project, { kind: 'node', id })) return { kind: 'node', id };
  if (!/\/[^/]*\.\w+$/.test(id)) return requireResource(project, 'node', id.replace(/^node\./, ''));
  const [user] = templateUsersOf(project, id);
  if (user) return user;
  throw new Refusal('not-found', t(`No prompt loads ${quoted(id)}.`, `没有任何 Prompt 加载 ${quoted(id)}。`));
}

export function previewPrompt(project: Project, id: string, given: Given): PromptPreview {
  const owner = ownerOf(project, id);
  const rendered = renderPrompt(project, owner, given);
  const { text, inputs, placeholders, assumptions, blanks } = rendered;
  const own = sourcesOfText(rendered);
  const sources = [...own, ...sourcesOfGrants(project, owner)];
  const sizes = { tokens: totalOf(sources), promptTokens: totalOf(own), tokenizer: TOKENIZER };
  return { id: owner.id, text, ...sizes, sources, inputs, placeholders, assumptions, blanks };
}

export async function rankPrompts(project: Project, host: Host): Promise<PromptRanking> {
  const all = resourcesOf(project, 'node');
  const nodes: RankedNode[] = [];
  const pace = pacer(host, t('Rendering', '正在渲染'));
  for (const node of all) {
    const [size, place] = [measurePrompt(project, node), { id: node.id, file: promptFileOf(project, node) ?? '' }];
    if (size instanceof Refusal) nodes.push({ ...place, error: { code: size.code, message: size.message } });
    else nodes.push({ ...place, tokens: size + totalOf(sourcesOfGrants(project, node)), promptTokens: size });
    await pace(nodes.length, all.length);
  }
  return { tokenizer: TOKENIZER, nodes: nodes.sort((a, b) => (b.tokens ?? -1) - (a.tokens ?? -1)) };
}
