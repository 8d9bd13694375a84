import { KINDS } from '../../../base/kinds.ts';
import { currentLanguage, t } from '../../../base/language.ts';
import { quoted } from '../../../base/text.ts';
import type { ReferenceKind } from '../../../schema/file-schema.ts';
import type { Arranged } from '../arranged.ts';
import { formatPlace, type Place } from '../place.ts';
import type { Naming } from './namings.ts';
import type { Sample, Spot } from './spot.ts';
import { keyOfField, nameOfField, type OpenQuestion, type Survey } from './survey.ts';

/** The answer that leaves a question open, as no answer does. */
export const UNSURE = 'unsure';

type Choice = OpenQuestion['choices'][number];

export function questionIdOf({ kind }: Survey, place: Place): string {
  return `${kind}:${formatPlace(place)}`;
}

function pluralOf(reference: ReferenceKind): string {
  if (reference === 'tool') return t('tools', '工具');
  if (reference === 'output') return t('outputs', '输出');
  const { label } = KINDS[reference];
  if (currentLanguage() === 'zh') return ` ${label}`;
  return reference === 'knowledge' ? label : `${label.replace(/y$/, 'ie')}s`;
}

export function evidenceOf({ namer }: Survey, { reference, names, place }: Naming): string {
  const [found, all, things] = [
    names.filter((name) => namer.matches(reference, name).length > 0).length,
    names.length,
    pluralOf(reference),
  ];
  const what = place.holds && place.holds !== 'items' ? t('keys', '键') : t('values', '值');
  if (all === 0) return t('It is empty so far.', '它目前是空的。');
  if (found === 0 && names.some((name) => namer.nearly(reference, name)))
    return t(`Its ${what} look like misspelt names of ${things}.`, `它的${what}像是拼错的${things}名称。`);
  return found === all
    ? t(`Its ${what} name ${things}.`, `它的${what}都指向${things}。`)
    : t(`${found} of ${all} ${what} name ${things}.`, `${all} 个${what}中有 ${found} 个指向${things}。`);
}

function meaningOf(field: Arranged): string {
  const meanings: Record<string, string> = {
    after: t('They run before this Node', '它们在本 Node 之前运行'),
    nodes: t("They are the Ability's Nodes", '它们是该 Ability 的 Node'),
    entry: t('It runs first', '它最先运行'),
    default_ability: t('It is used when no other fits', '没有其他合适的 Ability 时使用它'),
    allow: t('They run without asking', '无需询问即可运行'),
    ask: t("They need the user's consent", '需要用户同意'),
    deny: t('They never run', '永不运行'),
  };
  return meanings[keyOfField(field)] ?? t('They may be used here', '可以在这里使用它们');
}

const ignoring = (): Choice => ({ value: 'ignore', label: t('Not names at all: do not check it', '不是名称：不校验') });

function pose(survey: Survey, place: Place, question: string, sample: Sample | undefined, choices: Choice[]): string {
  const id = questionIdOf(survey, place);
  const given = Object.hasOwn(survey.answers, id) ? survey.answers[id] : undefined;
  const all = [...choices, { value: UNSURE, label: t('Not sure: keep the warning', '不确定：保留警告') }];
  const answer = all.find(({ value }) => value === given && value !== UNSURE)?.value;
  survey.questions.push({ id, place, question, sample, choices: all, answer });
  return answer ?? UNSURE;
}

/** Asks what some names mean. Gives the field if that is the answer, and else sets the place aside. */
export function ask(survey: Survey, naming: Naming, fields: readonly Arranged[]): Arranged | undefined {
  const { place, spot, reference, names } = naming;
  const [key, things, sample] = [quoted(formatPlace(place)), pluralOf(reference), names[0] ?? spot.samples[0]];
  const other =
    survey.kind === 'node' && reference === 'node'
      ? t('Later, or no order: check the names only', '它们在之后运行，或与顺序无关：只校验名称')
      : t('Something else: check the names only', '其他含义：只校验名称');
  const answer = pose(
    survey,
    place,
    t(`${key} names ${things}. What does it mean?`, `${key} 指向${things}，它是什么意思？`),
    sample,
    [
      ...fields.map((field) => ({ value: nameOfField(field), label: meaningOf(field) })),
      { value: 'references', label: other },
      ...(place.test ? [] : [ignoring()]),
    ],
  );
  const field = fields.find((each) => nameOfField(each) === answer);
  if (field) return field;
  const keyword = answer === 'references' || answer === 'ignore' ? answer : UNSURE;
  const evidence =
    keyword === UNSURE
      ? t(
          ' Unsure what it means, so it is a plain reference and its warning stays.',
          '不确定其含义，因此只作为普通引用，警告会保留。',
        )
      : t(' You said that it is none of our fields.', '你已指明它不是我们的字段。');
  survey.asides.push({
    keyword,
    place: keyword === 'ignore' ? { path: place.path } : place,
    spot,
    reference,
    sample,
    evidence: evidenceOf(survey, naming) + evidence,
  });
  return undefined;
}

/** For a key that names something in a way that no line of the map can say. */
export function askToIgnore(survey: Survey, spot: Spot, sample: Sample): void {
  const place = { path: spot.path };
  const key = quoted(formatPlace(place));
  const question = t(
    `${key} seems to name a resource, in a form that cannot be mapped. What is it?`,
    `${key} 似乎提到了某个资源，但这种形式无法映射。它是什么？`,
  );
  const isIgnored = pose(survey, place, question, sample, [ignoring()]) === 'ignore';
  const evidence = isIgnored
    ? t('You said that it names nothing.', '你已指明它不是名称。')
    : t(
        'Unsure: it seems to name a resource, in a form that cannot be mapped. Its warning stays.',
        '不确定：它似乎提到了某个资源，但这种形式无法映射，警告会保留。',
      );
  survey.asides.push({ keyword: isIgnored ? 'ignore' : 'left', place, spot, sample, evidence });
}
