import { t } from '../../base/language.ts';
import { soleResource, SYSTEM_PROMPT_FILE } from '../../model/layout.ts';
import type { ListedKind, ResourceItem } from './kind.ts';

export interface PromptItem extends ResourceItem<'prompt'> {
  readonly purpose: string;
  /** Whether the file is present. */
  readonly status: boolean;
  /** In bytes. */
  readonly size: number;
}

export const prompt: ListedKind<PromptItem> = {
  list(project) {
    const path = SYSTEM_PROMPT_FILE;
    const status = project.store.entry(path)?.kind === 'file';
    const purpose = t('outer Manager Agent prompt', '最外层 Manager Agent 的提示');
    return [
      {
        kind: 'prompt',
        id: soleResource('prompt').id,
        path,
        purpose,
        status,
        size: status ? project.store.stamp(path).size : 0,
      },
    ];
  },
};
