import { posix } from 'node:path';
import { t } from '../../base/language.ts';
import { nameOf, parentOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import { removeMentions } from '../../edit/markdown/remove-mentions.ts';
import type { Mending } from '../manage/mending.ts';
import type { Reference } from '../../model/reference.ts';
import { createFile } from './files.ts';
import type { Proposer } from './fix.ts';
import { isSureSpelling, MOST_SUGGESTIONS, respellLabel, withUsualExtension } from './spelling.ts';

export const respellPath: Proposer = (project, { file, reference, suggestions = [] }) => {
  if (!reference) return [];
  const written = reference.name;
  return suggestions.slice(0, MOST_SUGGESTIONS).map((path) => ({
    ...respellLabel(written, path),
    // `run.js` beside `run.ts` is another file, which may be built from it.
    automatic:
      parentOf(path) === parentOf(written) &&
      extensionOf(path) === extensionOf(written) &&
      isSureSpelling(file, usualNameOf(written), suggestions.map(usualNameOf)) &&
      project.store.entry(posix.join(parentOf(file), path)) !== undefined,
    plan: (mending) => writePath(mending, reference, path),
  }));
};

const usualNameOf = (path: string): string => withUsualExtension(nameOf(path));
const extensionOf = (path: string): string => posix.extname(usualNameOf(path)).toLowerCase();

function writePath(mending: Mending, { file, start, end, site, name }: Reference, path: string): void {
  const escaped = path.replace(/[\s%#?()<>]/g, (found) =>
    Buffer.from(found).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
  mending.editText(file, { start, end, text: site.form === 'link' ? escaped : path });
  if (site.form !== 'link' || site.link.form !== 'link') return;
  // A label that only repeats the path would keep the misspelling.
  const { label } = site.link;
  const shown = (mending.project.store.text(file) ?? '').slice(label.start, label.end);
  const ticks = /^`.*`$/.test(shown) ? 1 : 0;
  const words = shown.slice(ticks, shown.length - ticks);
  const text = words === name ? path : words === nameOf(name) ? nameOf(path) : words;
  if (text !== words) mending.editText(file, { start: label.start + ticks, end: label.end - ticks, text });
}

/** A file of any other type, such as an image, would be useless while empty. */
const TEXT_FILE = /\.(?:md|markdown|txt|csv|tsv|ya?ml|json|toml|xml|html|css|j2|jinja|sql|py|sh|[cm]?[jt]s)$/i;

export const createLinkedFile: Proposer = (project, { reference }) => {
  const path = reference?.target.id ?? '';
  if (!TEXT_FILE.test(path)) return [];
  return createFile(project, path, reference?.name ?? '', () => (/\.json$/i.test(path) ? '{}\n' : ''));
};

export const unlinkFile: Proposer = (project, { file, reference }) => {
  if (reference?.site.form !== 'link' || reference.site.link.form === 'definition') return [];
  // The words stay even where the link opens a list item.
  const link = { ...reference.site.link, opens: undefined };
  const path = quoted(reference.name);
  const plan = (mending: Mending): void => {
    for (const edit of removeMentions(project.store.text(file) ?? '', [link]).edits) mending.editText(file, edit);
  };
  return [{ id: 'remove', title: t(`Remove the link to ${path}`, `移除指向 ${path} 的链接`), plan }];
};
