import {
  abridged,
  groupBy,
  plural,
  sectionsOf,
  sideName,
  summaryOf,
  t,
  unreadTitle,
} from '../../../server/engine/api/base.ts';
import type { AccessRow } from '../../../server/engine/api/index.ts';
import type { PromptRanking } from '../../../server/engine/api/editor.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import type { Services } from '../services.ts';
import type { Line, Report } from '../views/report.ts';
import { type Aim, askText, pickResource, placeOf } from './ask.ts';

const LEVEL_ICONS = { access: 'unlock', breaking: 'warning', info: 'diff' };
const LAXEST_FIRST = ['allow', null, 'ask', 'deny'];

export async function showChanges(services: Services, aim: Aim): Promise<void> {
  const project = (await placeOf(services, aim))?.project;
  if (!project) return;
  const question = {
    title: t('Changes since which revision?', '查看自哪个版本以来的改动？'),
    prompt: t(
      'A commit, branch or tag of git, or a range such as main...HEAD.',
      'git 的提交、分支、标签，或 main...HEAD 这样的范围。',
    ),
    value: 'HEAD',
  };
  await askText(question, (from) =>
    services.report.show(project, t(`Changes since ${from}`, `自 ${from} 以来的改动`), async () =>
      changesOf(await services.server.query('trismind.diff', { root: project.root, from })),
    ),
  );
}

function changesOf(diff: ResultOf<'diff'>): Report {
  const unread = diff.unread.map(({ side, file, line, message }) => ({
    label: `${file} (${sideName(side)})`,
    description: message,
    place: { file, line },
  }));
  const sections = sectionsOf(diff).map(({ level, title, count, groups }): Line => {
    const children = groups.map(({ first: { kind, message, file, line }, ids, others }) => ({
      label: ids[0] === kind ? kind : `${kind} ${abridged(ids, 3)}`,
      description: message,
      note: others.length > 0 ? t('Affects ', '影响 ') + abridged(others, 20) : undefined,
      place: { file, line },
    }));
    return { label: title, description: String(count), icon: LEVEL_ICONS[level], isOpen: true, children };
  });
  const doubts = unread.length > 0 ? [{ label: unreadTitle(), icon: 'error', isOpen: true, children: unread }] : [];
  return { summary: summaryOf(diff), lines: [...doubts, ...sections] };
}

export async function audit(services: Services, aim: Aim): Promise<void> {
  const { server, report } = services;
  const project = (await placeOf(services, aim))?.project;
  if (!project) return;
  await report.show(project, t('Audit', '审计'), async () => {
    const { diagnostics, access, environment, note } = await server.query('trismind.audit', { root: project.root });
    const findings = diagnostics.map(({ message, code, severity, file, line }) => ({
      label: message,
      description: code,
      icon: severity,
      place: { file, line },
    }));
    const variables = environment.map(({ name, files }) => ({
      label: name,
      description: abridged(files, 3),
      children: files.map((file) => ({ label: file, place: { file } })),
    }));
    const section = (label: string, children: Line[]): Line => ({
      label,
      description: String(children.length),
      isOpen: true,
      children,
    });
    const lines = [
      section(t('Findings', '发现的问题'), findings),
      section(t('Access', '工具权限'), toolLines(access)),
      section(t('Environment', '环境变量'), variables),
    ];
    return { summary: note, lines };
  });
}

function toolLines(access: readonly AccessRow[]): Line[] {
  const sorted = access.toSorted((a, b) => LAXEST_FIRST.indexOf(a.control) - LAXEST_FIRST.indexOf(b.control));
  return [...groupBy(sorted, ({ tool }) => tool)].flatMap(([tool, rows]) =>
    rows.slice(0, 1).map(({ control, permissions, inferred, caveat }) => ({
      label: tool,
      description: [
        (control ?? '?') + (caveat ? '?' : ''),
        permissions.join(' ') + (inferred ? t(' (inferred)', '（推断）') : ''),
        t(plural(rows.length, 'Node'), `${rows.length} 个 Node`),
      ]
        .filter(Boolean)
        .join(' · '),
      note: caveat,
      icon: 'tools',
      children: rows.map(({ node, via, file, line }) => ({ label: node, description: via, place: { file, line } })),
    })),
  );
}

export async function showPromptSizes(services: Services, aim: Aim): Promise<void> {
  const project = (await placeOf(services, aim))?.project;
  if (!project) return;
  await services.report.show(project, t('Prompt sizes', 'Prompt 大小'), async () => {
    const { nodes, tokenizer } = (await services.server.query('trismind.render', {
      root: project.root,
    })) as PromptRanking;
    const lines = nodes.map(({ id, file, tokens, promptTokens, error }) => ({
      label: id,
      description:
        error?.message ??
        t(
          `${tokens} tokens, ${promptTokens} of them in the prompt`,
          `${tokens} 个 token，其中 Prompt 占 ${promptTokens} 个`,
        ),
      icon: error ? 'error' : 'comment',
      place: { file },
    }));
    const summary = t(
      `Estimated with ${tokenizer}, with Skills and tools.`,
      `按 ${tokenizer} 估算，包含 Skill 和工具。`,
    );
    return { summary, lines };
  });
}

export async function showNeededFiles(services: Services, aim: Aim): Promise<void> {
  const resource = await pickResource(services, aim, ['ability', 'node']);
  if (!resource) return;
  const { project, id } = resource;
  await services.report.show(project, t(`Files of ${id}`, `${id} 所需的文件`), async () => {
    const { files, missing } = await services.server.query('trismind.context', { root: project.root, id });
    const lines = [
      ...missing.map(({ kind, id: name, file, line }) => ({
        label: `${kind} ${name}`,
        description: t('missing', '不存在'),
        icon: 'error',
        place: file === undefined ? undefined : { file, line },
      })),
      ...files.map(({ file, reason }) => ({ label: file, description: reason, icon: 'file', place: { file } })),
    ];
    return { lines };
  });
}
