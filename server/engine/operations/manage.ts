import { createResource } from '../refactor/manage/create.ts';
import { deleteResource } from '../refactor/manage/delete.ts';
import { explainPolicy } from '../ide/explain-policy.ts';
import { getValue } from './get.ts';
import { listResources } from '../refactor/manage/list.ts';
import { renameResource } from '../refactor/manage/rename.ts';
import { setValue } from '../refactor/manage/set.ts';

export type { CreateOptions } from '../refactor/kinds/kind.ts';
export { filesListingNode } from '../refactor/kinds/node.ts';
export { requireReadableReferrersOf } from '../refactor/manage/broken-files.ts';
export { type CreatedResource, planCreate } from '../refactor/manage/create.ts';
export { type DeletedResource, editsForDeletions, planDelete } from '../refactor/manage/delete.ts';
export type { PolicyExplanation } from '../ide/explain-policy.ts';
export { holdsSecret, type KeyedKind, keysOf } from '../refactor/manage/keys.ts';
export { itemsOf, type ListItem } from '../refactor/manage/list.ts';
export { removeReferences, renameReferences } from '../refactor/manage/mend-references.ts';
export { editsForRenames, planRename, type RenamedResource } from '../refactor/manage/rename.ts';
export { planSet, type SetValue, setVisibleValue } from '../refactor/manage/set.ts';
export { createResource, deleteResource, explainPolicy, getValue, listResources, renameResource, setValue };

export const manageOperations = [
  createResource,
  deleteResource,
  renameResource,
  listResources,
  getValue,
  setValue,
  explainPolicy,
];
