import { t } from '../../base/language.ts';
import type { Proposer } from './fix.ts';

export const offerToAdopt: Proposer = () => [
  {
    id: 'adopt',
    title: t("Learn this project's spelling (adopt)", '学习本项目的字段写法（adopt）'),
    preferred: true,
    operation: { name: 'adopt', input: {} },
    plan() {},
  },
];
