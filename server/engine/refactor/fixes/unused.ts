// None of these is automatic: only the user knows whether the thing or its use is what is wrong.
import { isFolderKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { lineAround, quoted } from '../../base/text.ts';
import { declaringMemberOf } from '../../model/declarations.ts';
import { inputFilledBy, orderingReferencesOf } from '../../model/dependencies.ts';
import { NODE } from '../../model/fields.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember } from '../../model/reference.ts';
import { type Proposer, yamlProposal } from './fix.ts';

export const deleteUnused: Proposer = (project, { symbol }) => {
  if (!symbol || !isFolderKind(symbol.kind)) return [];
  const { kind, id } = symbol;
  const name = `${project.types[kind].label} ${quoted(id)}`;
  return [
    {
      id: 'remove',
      title: t(`Delete the ${name}`, `删除 ${name}`),
      operation: { name: 'delete', input: { kind, id } },
      plan() {},
    },
  ];
};

/** The Node that an input's own Node waits for through that input alone. */
function orderKeptBy(project: Project, input: SymbolId): string | undefined {
  const { owner, name } = splitMember(input);
  const waits = orderingReferencesOf(project, owner);
  const own = waits.find((wait) => inputFilledBy(wait) === name);
  return own && !waits.some((wait) => wait !== own && wait.target.id === own.target.id)
    ? nameOf(own.target.id)
    : undefined;
}

export const removeUnusedMember: Proposer = (project, { file, start, end, symbol }) => {
  const member = symbol && declaringMemberOf(project, symbol);
  if (!member) return [];
  const { view, field } = member;
  const name = quoted(project.store.text(file)?.slice(start, end) ?? '');
  const earlier = symbol.kind === 'input' ? orderKeptBy(project, symbol) : undefined;
  if (earlier === undefined)
    return [yamlProposal({ id: 'remove', title: t(`Remove ${name}`, `移除 ${name}`) }, file, ...view.remove(field))];
  const title = t(
    `Remove ${name}, and still run after ${quoted(earlier)}`,
    `移除 ${name}，但仍在 ${quoted(earlier)} 之后运行`,
  );
  return [
    yamlProposal({ id: 'remove', title }, file, ...view.append(NODE.schedule.after, earlier), ...view.remove(field)),
  ];
};

/** It is not offered where that would leave a required text empty. */
export const removeScaffoldText: Proposer = (project, { file, start, end }) => {
  const text = project.store.text(file) ?? '';
  const line = lineAround(text, start);
  const before = text.slice(line.start, start);
  const lineEnd = /^\r?\n/.exec(text.slice(line.end, line.end + 2))?.[0] ?? '';
  const span =
    before.trim() === ''
      ? { start: line.start, end: line.end + lineEnd.length }
      : {
          start:
            start - (file.endsWith('.md') && before.startsWith('-') ? (/[:：]\s*$/.exec(before)?.[0].length ?? 0) : 0),
          end,
        };
  return [
    {
      id: 'remove',
      title: t('Remove this text', '移除这段文字'),
      plan: (mending) => mending.editText(file, { ...span, text: '' }),
    },
  ];
};
