/** Where hyphens join words, as in a Skill's id, `style` does not stand in `style-guide`. Chinese text joins nothing. */
export function offsetsOfWord(text: string, word: string, hyphensJoin: boolean): number[] {
  const [before, behind] = hyphensJoin ? [/\w-?$/, /^-?\w/] : [/\w$/, /^\w/];
  const offsets: number[] = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    const end = at + word.length;
    if (!before.test(text.slice(Math.max(0, at - 2), at)) && !behind.test(text.slice(end, end + 2))) offsets.push(at);
  }
  return offsets;
}
