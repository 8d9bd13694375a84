import { t } from '../../../base/language.ts';
import { quoted } from '../../../base/text.ts';
import { unknownKeyPaths } from '../../../schema/fields.ts';
import { ANY } from '../../fields.ts';
import { symbolsNamedIn } from '../../named-in.ts';
import { textsIn } from '../../unread.ts';
import { liesWithin } from '../place.ts';
import { namingsAt } from './namings.ts';
import { ask, askToIgnore } from './questions.ts';
import type { Sample, Spot } from './spot.ts';
import type { Aside, Survey } from './survey.ts';
import { likeness } from './words.ts';

/** Sets aside each key that is none of our fields. One that names something is never ignored unasked. */
export function setAside(survey: Survey, spot: Spot = survey.top, isChecked = !survey.isOpen): void {
  const holding = [...survey.placings, ...survey.asides, ...survey.map.references].filter(
    ({ place }) => place.holds && place.path.join('\0') === spot.path.join('\0') && !survey.isTaken(spot),
  );
  if (holding[0]) {
    // Only a member of ours has keys that are checked. A listed name may have any beside it.
    const isMember = holding.some((each) => 'field' in each && each.field.form === 'members');
    if (isMember || spot.shape === 'list') setAside(survey, spot.membersIn(holding[0].place), isChecked && isMember);
    return;
  }
  for (const child of spot.children.values()) {
    if (survey.isTaken(child) || child.key === ANY || child.key.trim() === '') continue;
    const aside = (keyword: Aside['keyword'], evidence: string): void =>
      void survey.asides.push({
        keyword,
        place: { path: child.path },
        spot: child,
        evidence,
        sample: child.samples[0],
      });
    const meant = survey.typoOf(child);
    const isOurs = survey.fields.some(
      ({ path, form }) => form !== 'absent' && liesWithin(path, child.path) && !child.path.includes(ANY),
    );
    const isInUse =
      survey.holdsTaken(child) ||
      [...survey.placings, ...survey.asides].some(
        (each) => each.place.path.length >= child.path.length && liesWithin(each.place.path, child.path),
      );
    if (meant !== undefined) {
      if (isChecked) aside('left', t(`It looks like a typo of ${quoted(meant)}.`, `它像是 ${quoted(meant)} 的笔误。`));
    } else if (isInUse || (isOurs && child.shape === 'map' && isGroupAt(survey, child)))
      setAside(survey, child, isChecked);
    else if (askAboutNames(survey, child)) continue;
    else if (isOurs && (child.count < 2 || !survey.hasMoved)) continue;
    else if (child.path.includes(ANY) && survey.kind === 'mcp' && likeness('off', child.key) === 1)
      aside(
        'left',
        t(
          'Unsure: it seems to turn tools off, but cannot be read as their one switch.',
          '不确定：它似乎用于关闭工具，但无法作为工具唯一的开关来读取。',
        ),
      );
    else if (isChecked && !isInOwnSchema(survey, child))
      aside('ignore', t('It is none of our fields, and names nothing.', '它不是我们的字段，也没有提到任何资源。'));
  }
}

function isGroupAt({ fields }: Survey, spot: Spot): boolean {
  return fields.some(
    ({ path, form }) => form !== 'absent' && path.length > spot.path.length && liesWithin(path, spot.path),
  );
}

/** The project's own schema checks it already. */
function isInOwnSchema({ namer: { project }, kind }: Survey, { samples: [sample] }: Spot): boolean {
  const schema = project.schemaFor(kind);
  if (schema.shapes.length < 2 || !sample) return false;
  const { view } = project.facts(project.filesOf(sample.holder)[0] ?? '');
  return !unknownKeyPaths(schema, view?.tree).some((path) => liesWithin(sample.path, path));
}

/** A misspelt name counts, or the key would be ignored and its broken reference pass. Those cost more to find. */
function sightingIn({ namer }: Survey, spot: Spot): Sample | undefined {
  const textsOf = (value: unknown): string[] => textsIn(value, []).map(({ text }) => text);
  return (
    spot.samples.find(({ value, holder }) =>
      [spot.key, ...textsOf(value)].some((text) => symbolsNamedIn(namer.project, holder, text).length > 0),
    ) ?? spot.some.find(({ value, holder }) => textsOf(value).some((text) => namer.mayName(holder, text)))
  );
}

/** Whether a key names anything. If so, the user is asked about each place under it that does. */
function askAboutNames(survey: Survey, spot: Spot): boolean {
  const sample = sightingIn(survey, spot);
  if (!sample) return false;
  const own = spot.path.includes(ANY) ? namingsAt(survey, spot).filter(({ share }) => share >= 0.5) : [];
  for (const naming of own) ask(survey, naming, []);
  if (own.length === 0) askToIgnore(survey, spot, sample);
  return true;
}
