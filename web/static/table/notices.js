import { Icon } from "../art/icon.js";
import { t } from "../i18n/i18n.js";
import { html } from "../lib/preact.js";
import { Button } from "../ui/controls.js";
import { useStore } from "../ui/hooks.js";
import { useRoom } from "./context.js";

/** The loud warning that a shoe failed its check. @param {{auditor: import("../fair/auditor.js").Auditor}} props */
export function FairnessAlarm({ auditor }) {
  const failed = useStore(auditor.findings).verdicts.find((verdict) => verdict.fault && !verdict.dismissed);
  if (!failed) return null;
  return html`<div class="alarm" role="alert">
    <${Icon} name="warning" />
    <p><strong>${t("fair.failed", { shoe: failed.number })}</strong> ${t(`fair.fault.${failed.fault}`)}</p>
    <${Button} onClick=${auditor.dismiss}>${t("common.dismiss")}<//>
  </div>`;
}

/** @param {{feedback: import("../feedback/feedback.js").Feedback}} props */
export function Notices({ feedback }) {
  const { view, session } = useRoom();
  const { notices, spoken } = useStore(feedback);
  return html`<div class="notices">
    <${FairnessAlarm} auditor=${session.auditor} />
    <div role="status">
      ${view.link === "lost" && html`<p class="notice link"><${Icon} name="offline" />${t("notice.reconnecting")}</p>`}
      ${notices.map(({ id, icon, text }) => html`<p class="notice" key=${id}><${Icon} name=${icon} /><span>${text}</span></p>`)}
    </div>
    <div class="unseen" role="log" aria-label=${t("table.commentary")}>${spoken.map(
      ({ id, text }) => html`<p
      key=${id}>${text}</p>`,
    )}</div>
  </div>`;
}
