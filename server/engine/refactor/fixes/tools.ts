import { t } from '../../base/language.ts';
import type { Mending } from '../manage/mending.ts';
import { resourceAt } from '../../model/layout.ts';
import { addFunctionRename } from '../kinds/tool-function.ts';
import type { Proposer } from './fix.ts';

export const renameFunction: Proposer = (project, { file, start, end }) => {
  const id = resourceAt(file)?.id;
  if (id === undefined || start === end) return [];
  const text = project.store.text(file) ?? '';
  const name = text.slice(start, end);
  const plan = (mending: Mending): void => addFunctionRename(mending, id, name, id);
  const title = t(`Rename the function "${name}" to "${id}"`, `将函数 "${name}" 重命名为 "${id}"`);
  return [{ id: 'rename-function', title, preferred: true, plan }];
};
