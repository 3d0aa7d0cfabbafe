import { sum } from "../core/amounts.js";
import { seatsOf } from "../game/select.js";
import { t } from "../i18n/i18n.js";
import { describeChanges } from "../i18n/options.js";

/** @import { State } from "../core/types.js" */

/**
 * The changes to a table that everyone should be told of.
 * @param {State} before
 * @param {State} after
 * @param {string} me
 * @returns {string[]}
 */
export function newsOf(before, after, me) {
  const changes = describeChanges(before, after);
  const coming =
    after.pending &&
    JSON.stringify(after.pending) !== JSON.stringify(before.pending) &&
    describeChanges(after, after.pending);
  const given = sum([after.players?.[me]?.bought ?? 0, -(before.players?.[me]?.bought ?? 0)]);
  return [
    changes && t("news.changed", { changes }),
    coming && t("news.pending", { changes: coming }),
    !after.locked !== !before.locked && t(after.locked ? "news.locked" : "news.unlocked"),
    !after.paused !== !before.paused && t(after.paused ? "prompt.paused" : "news.resumed"),
    !after.protected !== !before.protected && t(after.protected ? "news.protected" : "news.unprotected"),
    after.closing && !before.closing && t("news.closing"),
    after.players?.[me]?.host && !before.players?.[me]?.host && t("news.host"),
    given > 0 && t("news.given", { amount: given }),
    before.queue?.includes(me) && seatsOf(after, me).length > 0 && t("news.seated"),
  ].flatMap((news) => news || []);
}
