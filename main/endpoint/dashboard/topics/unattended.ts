import { type batchRequests, isUnderWay } from "../../../contract/dashboard/batches";
import type { noticeRequests } from "../../../contract/dashboard/notices";
import type { scheduleRequests } from "../../../contract/dashboard/schedules";
import type { workflowApprovalRequests } from "../../../contract/dashboard/workflow-approvals";
import { nextOf } from "../../../contract/emitter";
import { planOf } from "../../../contract/workflows/workflow";
import { ownSites } from "../../../workflows/approvals";
import { previewOf } from "../../../workflows/rows/preview";
import { previewTimetable } from "../../../workflows/schedules/schedules";
import type { DashboardParts, Handlers, Publish } from "./topic";

const FOLLOW_MS = 1000;
/** Rows can end many times a second. */
const PUBLISH_MS = 200;

type Requests = typeof batchRequests &
  typeof noticeRequests &
  typeof scheduleRequests &
  typeof workflowApprovalRequests;

export function unattendedTopic(parts: DashboardParts, publish: Publish): Handlers<Requests> {
  const { store, workflows, pipeline, unattended } = parts;
  const { schedules, scheduler, batches } = unattended;
  store.notices.changed.on(() => publish("notices.changed", store.notices.list().reverse()));
  store.workflowApprovals.changed.on(() => publish("workflows.approvalsChanged", store.workflowApprovals.list()));
  for (const { changed } of [store.schedules, store.workflows])
    changed.on(() => publish("schedules.changed", schedules.list()));

  let isDue = false;
  function publishBatches(): void {
    isDue = false;
    if (!batches.isClosed) publish("batches.changed", batches.list());
  }
  for (const { changed } of [batches, pipeline.holds])
    changed.on(() => {
      if (!isDue) setTimeout(publishBatches, PUBLISH_MS).unref();
      isDue = true;
    });

  return {
    "notices.list": () => store.notices.list().reverse(),
    "notices.dismiss": ({ ids }) => store.notices.delete(...ids),

    "workflows.approvals": () => store.workflowApprovals.list(),
    "workflows.sites": ({ plan }) => ownSites(plan),
    "workflows.withdrawApproval": ({ id }) => store.workflowApprovals.delete(id),

    "schedules.list": () => schedules.list(),
    "schedules.preview": ({ when }) => previewTimetable(when),
    "schedules.save": (request) => {
      const plan = planOf(schedules.requireEntry(request.workflowKey), request.params);
      return workflows.approvals.approveAhead(plan, request.approves, () => schedules.save(request));
    },
    "schedules.switch": ({ id, isOn }) => schedules.switch(id, isOn),
    "schedules.runNow": ({ id }) => scheduler.runNow(id),
    "schedules.delete": ({ id }) => schedules.delete(id),

    "batches.list": () => batches.list(),
    "batches.preview": (source) => previewOf(unattended.parts, source),
    "batches.start": (request) =>
      workflows.approvals.approveAhead(request.plan, request.approves, () => batches.start(request)),
    "batches.follow": async ({ id }) => {
      if (isUnderWay(batches.get(id))) await nextOf([batches.changed], AbortSignal.timeout(FOLLOW_MS));
      return { batch: batches.get(id), groups: batches.groupsOf(id) };
    },
    "batches.stop": ({ id, now }) => batches.stop(id, now),
    "batches.resume": ({ id, only }) => batches.resume(id, only),
    "batches.delete": ({ id }) => batches.delete(id),
    "batches.rows": ({ id, states, offset, limit }) => batches.rows(id, states, offset, limit),
    "batches.results": async ({ id, format }) => ({ base64: (await batches.results(id, format)).toString("base64") }),
  };
}
