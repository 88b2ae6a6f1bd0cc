/** A form that asks about every member asks once for those of a company who are alike. */

/**
 * @template {{ name: string, company?: string | null }} Member
 * @param {Member[]} members
 * @param {(member: Member) => unknown} asked What the form shows of a member, in which they must agree.
 * @returns {{ label: string, members: Member[], wholeCompany: boolean }[]}
 */
export function alikeRows(members, asked) {
  const keys = members.map((each, index) => JSON.stringify(each.company ? [each.company, asked(each)] : index));
  return [...new Set(keys)].map((key) => {
    const alike = members.filter((_, index) => keys[index] === key);
    const [{ name, company }, ...others] = alike;
    if (others.length === 0) return { label: name, members: alike, wholeCompany: false };
    const wholeCompany = alike.length === members.filter((each) => each.company === company).length;
    const label = wholeCompany ? `${company} (${alike.length})` : `${name} and ${others.length} more`;
    return { label, members: alike, wholeCompany };
  });
}
