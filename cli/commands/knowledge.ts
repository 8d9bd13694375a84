import type { Command } from 'commander';
import { t } from '../../server/engine/api/base.ts';
import type { WriteFlags } from '../run-write.ts';
import { act, addExamples, addWriteOptions, jsonOption, kindCommand } from './declare.ts';
import type { PreviewOptions } from './knowledge/preview.ts';

export function addKnowledgeCommands(program: Command): void {
  const knowledge = kindCommand(program, 'knowledge');

  const add = knowledge
    .command('add')
    .description(t('add Markdown or YAML files as a Knowledge', '把 Markdown 或 YAML 文件添加为知识库'))
    .argument('<id>', t('the name of the new Knowledge', '新知识库的名称'))
    .argument(
      '<path>',
      t(
        'a file or folder: a relative one is copied, an absolute one stays in place',
        '文件或目录：相对路径会被复制，绝对路径则原地引用',
      ),
    )
    .action(
      act(async (context, id: string, path: string, flags: WriteFlags) =>
        (await import('./knowledge/add.ts')).addKnowledge(context, id, path, flags),
      ),
    );
  addExamples(addWriteOptions(add), [
    'knowledge add travel_guides ./source/guides',
    'knowledge add rust /srv/rust-book',
  ]);

  const preview = knowledge
    .command('preview')
    .description(t('search a Knowledge, or show what it holds', '预览检索结果或代表性片段'))
    .argument('<id>', t('the Knowledge to search', '要检索的知识库'))
    .option('--query <text>', t('what to look for', '要检索的内容'))
    .addOption(jsonOption())
    .action(
      act(async (context, id: string, options: PreviewOptions) =>
        (await import('./knowledge/preview.ts')).previewKnowledge(context, id, options),
      ),
    );
  addExamples(preview, ['knowledge preview travel_guides', 'knowledge preview travel_guides --query "东京交通"']);
}
