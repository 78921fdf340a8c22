-- The tokens that were signed out. A row goes once its token, and all that the token made, must have expired.
CREATE TABLE tiermem.sign_outs (
    token_id text PRIMARY KEY,
    keep_links boolean NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON tiermem.sign_outs (created_at);

-- A token is an admin's or a reviewer's session, and not a user's, if the audit list has its sign-in.
CREATE INDEX sign_ins ON tiermem.audit (actor) WHERE action = 'key.signed_in';

-- The reason of `last_error`, as a number of ErrorReason, so that a page can word it in its own language.
ALTER TABLE tiermem.jobs ADD COLUMN last_reason integer NOT NULL DEFAULT 0;
