import { shortestCycles } from '../../base/cycles.ts';
import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { joinPath, nameOf, parentOf } from '../../base/paths.ts';
import { compareText, quoted } from '../../base/text.ts';
import { type Diagnostic, inFile } from '../../model/diagnostic.ts';
import { fragmentsOf, type Inclusion, promptFileOf, templateOf, usersOfFragment } from '../../model/fragments.ts';
import { type Resource, resourceAt } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import { partsOf, type Reference } from '../../model/reference.ts';
import type { Check } from '../../model/resource-type.ts';
import { searchFoldersOf, whyNotRead } from '../../model/template-lookup.ts';
import { readFailure } from './files.ts';
import { placeOf } from './references.ts';
import { defineRule, mend } from './rule.ts';
import { singleBraces } from './template-slips.ts';
import { badRead } from './templates.ts';

const MOST_NAMED = 5;

export const templateCycle = defineRule({
  code: 'template-cycle',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t('Templates include each other in a circle, with no condition.', '模板之间循环包含，且没有任何条件。'),
  why: () =>
    t(
      'Rendering never ends. A template may include itself under an `if`, in a loop or in a macro.',
      '渲染永远不会结束。模板可以在 `if`、循环或宏中包含自身。',
    ),
  ...mend('prompts/system.md', (tag) => `Be brief.${tag}\n`, ' {% include "system.md" %}', ''),
});

/** A prompt's includes, and its fragments in its scope. A fault in a fragment is reported by the first user that has it. */
export const fragmentCheck: Check = {
  label: () => t('fragments', '片段'),
  confined: true,
  appliesTo: (project, resource) => fragmentsOf(project, resource).inclusions.length > 0,
  run(project, resource) {
    const prompt = promptFileOf(project, resource);
    return faultsFor(project, prompt).flatMap((fault) => {
      if (fault.file === prompt) return fault;
      const holders = holdersOf(project, fault);
      if (promptFileOf(project, holders[0] ?? resource) !== prompt || isReportedByItself(project, fault)) return [];
      return { ...fault, message: fault.message + namingSentence(holders) };
    });
  },
};

/** The resources that report the faults of a resource's fragments, each with the fault that it reports. */
export function reportersFor(project: Project, resource: Resource): [Resource, Diagnostic][] {
  if (fragmentsOf(project, resource).files.length === 0) return [];
  return faultsFor(project, promptFileOf(project, resource)).map((fault) => [
    holdersOf(project, fault)[0] ?? resource,
    fault,
  ]);
}

const keyOf = ({ file, start, code }: Diagnostic): string => `${file}\0${start}\0${code}`;

const faultsFor = memoized((project, prompt): Diagnostic[] => {
  const resource = resourceAt(prompt);
  if (!resource) return [];
  const { files, inclusions, reads, blindReads } = fragmentsOf(project, resource);
  const faults = [
    ...inclusions.flatMap((inclusion) => badNames(project, inclusion)),
    ...inclusions.flatMap((inclusion) => badCalls(project, inclusion)),
    ...cyclesOf(inclusions),
    ...files.flatMap((file) => faultsOfText(project, resource, file)),
    ...reads.flatMap((read) => (blindReads.has(read) && blindRead(read)) || (badRead(project, resource, read) ?? [])),
  ];
  return [...new Map(faults.map((fault) => [keyOf(fault), fault])).values()];
});

const holdersByFault = memoized((project, file) =>
  groupBy(
    usersOfFragment(project, file).flatMap((user) =>
      faultsFor(project, promptFileOf(project, user)).flatMap((fault) => (fault.file === file ? { user, fault } : [])),
    ),
    ({ fault }) => keyOf(fault),
  ),
);

function holdersOf(project: Project, fault: Diagnostic): Resource[] {
  return (holdersByFault(project, fault.file).get(keyOf(fault)) ?? []).map(({ user }) => user);
}

/** One prompt may be another's fragment. */
function isReportedByItself(project: Project, fault: Diagnostic): boolean {
  const { file } = fault;
  const owner = project.fileTypeAt(file)?.isTemplate ? resourceAt(file) : undefined;
  if (!owner) return false;
  const own = [
    ...faultsOfText(project, owner, file),
    ...project.facts(file).references.flatMap((read) => badRead(project, owner, read) ?? []),
    ...faultsFor(project, file),
  ];
  return own.some((other) => keyOf(other) === keyOf(fault));
}

function namingSentence(holders: readonly Resource[]): string {
  const names = holders
    .slice(0, MOST_NAMED)
    .map(({ kind, id }) => (kind === 'node' ? id : t('the system prompt', '系统 Prompt')));
  const more = holders.length - names.length;
  const list = names.join(t(', ', '、')) + (more > 0 ? t(` and ${more} more`, ` 及另外 ${more} 个`) : '');
  return t(` This holds for ${list}.`, `受影响的有：${list}。`);
}

function faultsOfText(project: Project, resource: Resource, file: string): Diagnostic[] {
  const content = project.store.file(file);
  if (content.status !== 'text') return content.status === 'missing' ? [] : [readFailure(file, content)];
  const { faults = [], braced = [] } = templateOf(project, file) ?? {};
  return [...inFile(file, faults), ...singleBraces(project, resource, file, braced)];
}

function blindRead(read: Reference): Diagnostic | undefined {
  const { site, target } = read;
  if (target.kind === 'global' || (site.form === 'template' && site.guarded)) return undefined;
  const message = t(
    `${quoted(site.written)} is undefined here, because this file is not given the prompt's names. End the tag that brings it in with "with context".`,
    `${quoted(site.written)} 在此处未定义，因为此文件没有得到 Prompt 的变量。请在引入它的标签末尾加上 "with context"。`,
  );
  return { ...placeOf(partsOf(read)[0] ?? read), code: 'template-variable', message };
}

function badNames(project: Project, { file, include, choices, fragment }: Inclusion): Diagnostic[] {
  const barred = choices.filter(({ status }) => status === 'outside' || status === 'hidden');
  const [first] = choices;
  if (barred.length > 0 || !first || fragment !== undefined || include.ignoresMissing) {
    return barred.map(({ status, reference }) => ({
      ...placeOf(reference),
      code: 'path-escape',
      message: whyNotRead(status, reference.name),
    }));
  }
  const { reference } = first;
  const { name } = reference;
  const folders = searchFoldersOf(project, file);
  const suggestions = folders.flatMap((folder) => {
    const { entries } = project.store.list(joinPath(folder === '.' ? '' : folder, parentOf(name)).replace(/\/$/, ''));
    return nearMisses(nameOf(name), entries.keys()).map((near) => joinPath(parentOf(name), near));
  });
  const places = folders.map((folder) => (folder === '.' ? t('the root', '根目录') : `${folder}/`)).join(t(', ', '、'));
  const message =
    t(`There is no template ${quoted(name)} in ${places}.`, `在 ${places} 中都没有模板 ${quoted(name)}。`) +
    (name.includes('\\') ? t(' Write "/" between folders.', '目录之间请用 "/" 分隔。') : didYouMean(suggestions));
  return [{ ...placeOf(reference), code: 'file-ref-missing', message, reference, suggestions }];
}

/** A warning, since a condition around the call may keep it from running. */
function badCalls(project: Project, { file, include, fragment }: Inclusion): Diagnostic[] {
  if (fragment === undefined || include.called.size === 0) return [];
  const template = templateOf(project, fragment);
  // A template that extends another has that one's names too.
  if (!template?.parsed || template.includes.some(({ verb }) => verb === 'extends')) return [];
  const known = new Set(template.namesAtTop);
  return [...include.called].flatMap(({ name, start, end }) => {
    if (known.has(name)) return [];
    const suggestions = nearMisses(name, known);
    const message =
      t(`${fragment} has no macro ${quoted(name)}.`, `${fragment} 中没有宏 ${quoted(name)}。`) +
      didYouMean(suggestions);
    return { file, start, end, code: 'template-variable', severity: 'warning', message };
  });
}

/** Each is shown at the same tag, whichever prompt leads to it. */
function cyclesOf(inclusions: readonly Inclusion[]): Diagnostic[] {
  const certain = inclusions.filter(({ include, fragment }) => !include.conditional && fragment !== undefined);
  const byFile = groupBy(
    certain.toSorted((a, b) => compareText(a.file, b.file)),
    ({ file }) => file,
  );
  const graph = new Map([...byFile].map(([file, own]) => [file, own.map(({ fragment = '' }) => fragment)]));
  return shortestCycles(graph).flatMap((cycle) => {
    const [file = '', next = file] = cycle;
    const choice = byFile
      .get(file)
      ?.flatMap(({ choices }) => choices)
      .find(({ path }) => path === next);
    const circle = [...cycle, file].join(' → ');
    const message = t(
      `These templates include each other without end: ${circle}.`,
      `这些模板无限循环地互相包含：${circle}。`,
    );
    return choice ? { ...placeOf(choice.reference), code: 'template-cycle', message } : [];
  });
}
