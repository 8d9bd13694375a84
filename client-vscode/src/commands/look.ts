import { commands, languages, Location, Position, Range, Uri, window, workspace } from 'vscode';
import type * as lsp from 'vscode-languageclient';
import { isFolderKind, plural, t } from '../../../server/engine/api/base.ts';
import type { ShownExample } from '../../../server/engine/api/index.ts';
import { describeTally, ruleCodeOf } from '../faults.ts';
import { listOf } from '../kinds.ts';
import { tell } from '../messages.ts';
import type { Place } from '../place.ts';
import type { Services } from '../services.ts';
import { promptAt } from '../views/prompt-panel.ts';
import type { Row } from '../views/rows.ts';
import { abilityAt, type Aim, askText, pick, pickId, placeOf } from './ask.ts';

export async function validate(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  if (place) await validatePlace(services, place);
}

export async function validateAll(services: Services): Promise<void> {
  for (const project of services.projects.all) await validatePlace(services, { project });
}

async function validatePlace({ server }: Services, { project, kind, id }: Place): Promise<void> {
  const target = kind && id !== undefined && isFolderKind(kind) ? `${kind}.${id}` : kind;
  const { summary } = await server.query('trismind.validate', { root: project.root, targets: target ? [target] : [] });
  const [subject, faults, { successful }] = [target ?? project.name, describeTally(summary), summary];
  if (faults === '')
    return tell(t(`${subject}: ${plural(successful, 'check')} passed.`, `${subject}：${successful} 项检查通过。`));
  tell(t(`${subject}: ${faults}.`, `${subject}：${faults}。`), {}, 'Warning');
  await commands.executeCommand('workbench.actions.view.problems');
}

export async function explainRule(services: Services, aim: Row | undefined): Promise<void> {
  const root = aim?.project.root ?? services.projects.all[0]?.root ?? '';
  const explain = async (code: string): Promise<void> => {
    const { summary, why, failing, fixed } = await services.server.query('trismind.explain', { root, code });
    const example = (heading: string, shown: ShownExample): string[] => [
      `## ${heading}`,
      ...('description' in shown
        ? [shown.description]
        : Object.entries(shown.files).map(([file, text]) => `\`${file}\`\n\n~~~~\n${text.trimEnd()}\n~~~~`)),
    ];
    const parts = [
      `# ${code}`,
      summary,
      why,
      ...example(t('Failing', '错误示例'), failing),
      ...example(t('Fixed', '修正后'), fixed),
    ];
    await commands.executeCommand(
      'markdown.showPreview',
      services.preview.documentOf(`${code}.md`, parts.join('\n\n')),
    );
  };
  if (aim?.fault) return explain(ruleCodeOf(aim.fault.diagnostic));
  const editor = window.activeTextEditor;
  const near = (editor ? languages.getDiagnostics(editor.document.uri) : []).find(
    ({ source, range }) => source === 'trismind' && range.start.line === editor?.selection.active.line,
  );
  const title = t('Code of the rule', '规则代码');
  await askText({ title, value: near && ruleCodeOf(near), placeholder: 'ref-unresolved' }, explain);
}

/** Aimed at no Ability, it shows the overview, which leads to each. */
export async function showGraph(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  if (!place) return;
  const { project } = place;
  const [only] = project.resources.ability === 1 ? await listOf(services.server, project, 'ability') : [];
  services.graph.show({ root: project.root, ability: abilityAt(place) ?? only?.id });
}

export async function exportGraph(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  const title = t('Export the graph', '导出关系图');
  const format =
    place &&
    (await pick<'html' | 'svg'>(title, [
      { label: 'HTML', description: t('One page with search and details', '带搜索和详情的单个网页'), value: 'html' },
      { label: 'SVG', description: t('A picture', '图片'), value: 'svg' },
    ]));
  if (!place || !format) return;
  const [{ project }, ability] = [place, abilityAt(place)];
  const defaultUri = Uri.joinPath(project.uri, `${ability ?? 'graph'}.${format}`);
  const file = await window.showSaveDialog({ title, defaultUri });
  if (!file) return;
  const text = await services.server.ask<string>('trismind.graph', { root: project.root, ability, format });
  await workspace.fs.writeFile(file, Buffer.from(text));
  const name = workspace.asRelativePath(file);
  tell(t(`Wrote ${name}.`, `已写入 ${name}。`));
}

export async function previewPrompt(services: Services, aim: Aim): Promise<void> {
  const file = aim instanceof Uri ? aim : aim ? undefined : window.activeTextEditor?.document.uri;
  const known = file && promptAt(services.projects, file);
  if (known) return services.prompt.show(known);
  const place = await placeOf(services, aim);
  if (!place) return;
  const { project, kind } = place;
  const id = (kind === 'node' || kind === 'prompt' ? place.id : undefined) ?? (await pickId(services, project, 'node'));
  if (id !== undefined) services.prompt.show({ root: project.root, id });
}

/** VS Code's own command takes only its own classes. */
export async function showReferences(
  _services: Services,
  uri: string,
  position: lsp.Position,
  locations: readonly lsp.Location[],
): Promise<void> {
  const at = ({ line, character }: lsp.Position): Position => new Position(line, character);
  const places = locations.map(
    ({ uri, range }) => new Location(Uri.parse(uri), new Range(at(range.start), at(range.end))),
  );
  await commands.executeCommand('editor.action.showReferences', Uri.parse(uri), at(position), places);
}
