// Background work that kept failing.

import { post } from "../api.js";
import { h } from "../dom.js";
import { moment, number } from "../text/formats.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { paged, table } from "../ui/paged.js";
import { badge, empty, heading } from "../ui/parts.js";
import { userLink } from "./inspect.js";

export function jobsPage() {
  const retry = (only_user) => async () => {
    const { retried } = await post("/admin/parked-jobs/retry", { only_user });
    toast(t("Jobs queued again: {n}", { n: number(retried) }));
    await jobs.reload();
  };
  const jobs = paged({
    route: "/admin/parked-jobs",
    field: "jobs",
    draw: table([
      [t("User"), (job) => (job.user ? userLink(job.user) : t("erased"))],
      [t("Job"), (job) => badge(job.kind)],
      [t("Attempts"), (job) => number(job.attempts)],
      [t("Last error"), lastError],
      [t("Time"), (job) => h("time", moment(job.parked_at))],
      ["", (job) => job.user && button(t("Retry"), retry(job.user))],
    ]),
    none: () => empty("review", t("No job is parked"), t("There is nothing to do. A job that keeps failing will wait here for you.")),
  });
  const lead = t("Background work that kept failing. Mend the cause, then retry: nothing is lost.");
  return [heading(t("Parked jobs"), lead, button(t("Retry all"), retry(""))), h("div.card.jobs", jobs)];
}

function lastError({ reason, last_error }) {
  const causes = { MODEL_FAILED: t("The model gave no usable answer"), INTERNAL: t("A fault in the server") };
  return h("details", h("summary", causes[reason] ?? t("A service refused the work")), h("code", { lang: "en" }, last_error));
}
