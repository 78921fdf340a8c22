-- A stretch of an owner's change feed as vector_svc has read it, with its vectors, so that a long history loads quickly.
-- It covers the versions above after_version, up to and with version. It can always be made again.
CREATE TABLE tiermem.segments (
    owner_id bigint NOT NULL REFERENCES tiermem.owners ON DELETE CASCADE,
    version bigint NOT NULL,
    after_version bigint NOT NULL,
    format text NOT NULL,
    segment bytea NOT NULL,
    PRIMARY KEY (owner_id, version)
);
ALTER TABLE tiermem.segments ALTER segment SET STORAGE EXTERNAL;  -- to unpack it would take longer than to send it

-- A segment holds copies of its rows' text, so it goes in the very statement that changes or deletes one of them.
CREATE FUNCTION tiermem.drop_segment() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM tiermem.segments
    WHERE owner_id = OLD.owner_id AND after_version < OLD.version AND version = (
        SELECT min(version) FROM tiermem.segments WHERE owner_id = OLD.owner_id AND version >= OLD.version
    );
    RETURN NULL;
END
$$;
CREATE TRIGGER drop_segment AFTER UPDATE OF version OR DELETE ON tiermem.messages
    FOR EACH ROW EXECUTE FUNCTION tiermem.drop_segment();
CREATE TRIGGER drop_segment AFTER UPDATE OF version OR DELETE ON tiermem.facts
    FOR EACH ROW EXECUTE FUNCTION tiermem.drop_segment();
CREATE TRIGGER drop_segment AFTER UPDATE OF version OR DELETE ON tiermem.events
    FOR EACH ROW EXECUTE FUNCTION tiermem.drop_segment();
CREATE TRIGGER drop_segment AFTER UPDATE OF version OR DELETE ON tiermem.profiles
    FOR EACH ROW EXECUTE FUNCTION tiermem.drop_segment();
CREATE TRIGGER drop_segment AFTER UPDATE OF version OR DELETE ON tiermem.relationships
    FOR EACH ROW EXECUTE FUNCTION tiermem.drop_segment();
