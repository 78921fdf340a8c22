import type { ErrorBody } from "./generated/types.js";

export type ErrorReason = ErrorBody["error"]["details"][number]["reason"];

export interface ErrorDetails {
  reason?: ErrorReason | undefined;
  field?: string | undefined;
  retryAfterMs?: number | undefined;
  cause?: unknown;
}

/** A failed call. The message names the cause and the cure. */
export class TiermemError extends Error {
  protected static readonly defaultReason: ErrorReason = "INTERNAL";
  override name = "TiermemError";
  /** What to branch on, such as `MODEL_UNSET`. */
  readonly reason: ErrorReason;
  /** The field at fault, or empty. */
  readonly field: string;
  /** How long to wait before trying again, or 0 if that is not known. */
  readonly retryAfterMs: number;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, details);
    this.reason = details.reason ?? new.target.defaultReason;
    this.field = details.field ?? "";
    this.retryAfterMs = details.retryAfterMs ?? 0;
  }
}

export class InvalidArgument extends TiermemError {
  protected static override readonly defaultReason = "BAD_FIELD";
  override name = "InvalidArgument";
}

export class FailedPrecondition extends TiermemError {
  protected static override readonly defaultReason = "WRONG_STATE";
  override name = "FailedPrecondition";
}

export class Unauthenticated extends TiermemError {
  protected static override readonly defaultReason = "BAD_CREDENTIAL";
  override name = "Unauthenticated";
}

export class PermissionDenied extends TiermemError {
  protected static override readonly defaultReason = "NOT_PERMITTED";
  override name = "PermissionDenied";
}

export class NotFound extends TiermemError {
  protected static override readonly defaultReason = "NOT_FOUND";
  override name = "NotFound";
}

export class AlreadyExists extends TiermemError {
  protected static override readonly defaultReason = "ID_TAKEN";
  override name = "AlreadyExists";
}

export class Aborted extends TiermemError {
  protected static override readonly defaultReason = "LEASE_LOST";
  override name = "Aborted";
}

export class ResourceExhausted extends TiermemError {
  protected static override readonly defaultReason = "RATE_LIMITED";
  override name = "ResourceExhausted";
}

export class Unavailable extends TiermemError {
  protected static override readonly defaultReason = "SERVICE_UNAVAILABLE";
  override name = "Unavailable";
}

export class DeadlineExceeded extends TiermemError {
  protected static override readonly defaultReason = "DEADLINE_PASSED";
  override name = "DeadlineExceeded";
}
