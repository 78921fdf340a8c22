-- A tenant may keep what tools answered. Every row meets the wider rule, so none is read to prove it.
ALTER TABLE tiermem.messages DROP CONSTRAINT messages_role_check,
    ADD CONSTRAINT messages_role_check CHECK (role IN ('user', 'assistant', 'tool')) NOT VALID;
