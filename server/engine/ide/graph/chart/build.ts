import { currentLanguage, t } from '../../../base/language.ts';
import type { Project } from '../../../model/project.ts';
import { idsOf } from '../../../model/resources.ts';
import { buildGraph } from '../build.ts';
import type { Chart } from '../drawing/chart.ts';
import { projectTitle } from './details.ts';
import { Sheets } from './sheets.ts';

/** One Ability's sheet. Without an Ability: the overview and, if `isWhole`, every Ability's sheet after it. */
export function buildChart(project: Project, ability: string | undefined, isWhole: boolean): Chart {
  const maker = new Sheets(project, buildGraph(project, ability));
  const abilities = [...idsOf(project, 'ability')];
  const drawn = ability === undefined ? (isWhole ? abilities : []) : [ability];
  return {
    title: projectTitle(project),
    language: currentLanguage(),
    words: words(),
    keys: keys(),
    abilities: isWhole ? drawn : abilities,
    sheets: [...(ability === undefined ? [maker.overview()] : []), ...drawn.flatMap((id) => maker.ofAbility(id))],
    access: Object.fromEntries(Array.from(maker.grants, ([key, { gives }]) => [key, gives])),
  };
}

function words(): Chart['words'] {
  return {
    overview: t('Overview', '总览'),
    abilities: t('Choose an Ability', '选择 Ability'),
    search: t('Search  /', '搜索  /'),
    noMatch: t('no match', '无结果'),
    zoomIn: t('Zoom in (+)', '放大（+）'),
    zoomOut: t('Zoom out (−)', '缩小（−）'),
    fit: t('Fit', '适应窗口'),
    help: t('Keys', '快捷键'),
    close: t('Close', '关闭'),
    entry: t('entry', '入口'),
    order: t('order', '顺序'),
    data: t('data', '数据'),
    use: t('used by', '被使用'),
    before: t('Depends on', '依赖'),
    after: t('Needed by', '被依赖'),
    access: t('Access', '可使用的资源'),
    inherited: t('Access from its Ability', '由 Ability 授予的资源'),
    noAccess: t('No Skill, tool or Knowledge', '没有 Skill、工具或 Knowledge'),
    assumed: t("The order of the Policy's entries is assumed.", 'Policy 各条目的优先顺序是推定的。'),
    openFile: t('Open file', '打开文件'),
    openAbility: t('Show its Nodes', '查看其 Node'),
    noLines: t(
      'Too many lines to draw: select a card to light its own.',
      '连线过多，未画出：选中卡片即可高亮其关联项。',
    ),
  };
}

function keys(): Chart['keys'] {
  return [
    { tag: '/', text: t('Search. Enter goes to the next match.', '搜索，按 Enter 跳到下一个结果') },
    { tag: '+ −', text: t('Zoom, as does Ctrl with the wheel', '缩放，也可按住 Ctrl 滚动滚轮') },
    { tag: '0 1', text: t('Fit the window; actual size', '适应窗口；实际大小') },
    {
      tag: '← ↑ → ↓',
      text: t('Pan, or move the selection. With Shift, always pan.', '平移或移动选中项，按住 Shift 时总是平移'),
    },
    { tag: 'N P', text: t('Select the next or previous in running order', '按运行顺序选中下一个或上一个') },
    { tag: 'Enter', text: t('Open what is selected, as does a double click', '打开选中项，也可双击') },
    { tag: 'O', text: t('Go to the overview', '转到总览') },
    { tag: 'Esc', text: t('Select nothing', '取消选中') },
  ];
}
