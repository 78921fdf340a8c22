// The queue of candidates that their users have confirmed.

import { path, post } from "../api.js";
import { h } from "../dom.js";
import { session } from "../session.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { empty, entry, field, heading } from "../ui/parts.js";
import { factBody } from "../views/fact.js";

const QUEUE = "/admin/customer-profile-candidates";

export function reviewPage() {
  const next =
    session.identity.activation === "reviewed"
      ? t("A candidate comes here once its user has confirmed it.")
      : t("This tenant does not review facts. To start, set its policy's activation to “reviewed”.");
  const queue = paged({ route: QUEUE, field: "candidates", draw: rows(row), none: () => empty("review", t("The queue is empty"), next) });

  function row(fact) {
    const decide = (decision, title, action, done) => () => {
      const rejects = decision === "rejected";
      const work = async ({ reason }) => {
        try {
          await post(QUEUE + path`/${fact.id}/reviews`, { decision, reason, of_user: fact.user });
        } catch (error) {
          queue.reload(); // another reviewer may have been first
          throw error;
        }
        toast(done);
        queue.drop(fact);
      };
      const content = [
        h("div.stack.tight", factBody(fact, h("span.badge.info", fact.user))),
        field(t("Reason, which the user can read"), h("input", { name: "reason", required: rejects, maxlength: 1000, autofocus: true })),
      ];
      ask({ title, content, action, destructive: rejects, work });
    };
    return entry(
      factBody(fact, h("span.badge.info", fact.user)),
      button(t("Approve"), decide("approved", t("Approve this?"), t("Approve"), t("Approved.")), "primary"),
      button(t("Reject"), decide("rejected", t("Reject this?"), t("Reject"), t("Rejected. It will not be used."))),
    );
  }

  return [heading(t("Review"), t("Facts that users have confirmed. None is used until it is approved.")), h("div.card", queue)];
}
