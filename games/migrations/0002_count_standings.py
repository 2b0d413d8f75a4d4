"""Triggers that keep StandingBucket in step with Standing."""

from django.db import migrations

# A touched bucket is counted again, not adjusted, so it does not matter how many triggers one statement fires.
CREATE = r"""
CREATE FUNCTION games_recount_buckets(boards text[], keys bytea[]) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS $$
DECLARE
    slug text;
    touched record;
    end_key bytea;
    members bigint;
    part bigint;
BEGIN
    -- Held until commit: two writers would each miss the other's row. A lock for each board could deadlock.
    FOR slug IN SELECT DISTINCT split_part(name, '/', 1) COLLATE "C" FROM unnest(boards) name ORDER BY 1 LOOP
        PERFORM pg_advisory_xact_lock(hashtext('standings'), hashtext(slug));
    END LOOP;

    FOR touched IN
        SELECT DISTINCT c.board, coalesce((
            SELECT b.first_key FROM games_standingbucket b
            WHERE b.board = c.board COLLATE "C" AND b.first_key <= c.key ORDER BY b.first_key DESC LIMIT 1
        ), '') AS first_key
        FROM unnest(boards, keys) c(board, key) ORDER BY 1, 2
    LOOP
        end_key := coalesce((
            SELECT first_key FROM games_standingbucket
            WHERE board = touched.board COLLATE "C" AND first_key > touched.first_key ORDER BY first_key LIMIT 1
        ), '\xff');
        SELECT count(*) INTO members FROM games_standing
        WHERE board = touched.board COLLATE "C" AND key >= touched.first_key AND key < end_key;

        IF members = 0 THEN
            DELETE FROM games_standingbucket WHERE board = touched.board COLLATE "C" AND first_key = touched.first_key;
        ELSIF members <= 1024 THEN
            INSERT INTO games_standingbucket (board, first_key, size) VALUES (touched.board, touched.first_key, members)
            ON CONFLICT (board, first_key) DO UPDATE SET size = excluded.size;
        ELSE
            part := ceil(members / ceil(members / 768.0));
            INSERT INTO games_standingbucket (board, first_key, size)
            SELECT touched.board, CASE WHEN place = 0 THEN touched.first_key ELSE key END, least(part, members - place)
            FROM (
                SELECT key, row_number() OVER (ORDER BY key) - 1 AS place FROM games_standing
                WHERE board = touched.board COLLATE "C" AND key >= touched.first_key AND key < end_key
            ) numbered WHERE mod(place, part) = 0
            ON CONFLICT (board, first_key) DO UPDATE SET size = excluded.size;
        END IF;
    END LOOP;
END $$;

CREATE FUNCTION games_standings_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        PERFORM games_recount_buckets(array_agg(board), array_agg(key)) FROM new_rows;
    ELSIF TG_OP = 'DELETE' THEN
        PERFORM games_recount_buckets(array_agg(board), array_agg(key)) FROM old_rows;
    ELSE
        PERFORM games_recount_buckets(array_agg(board), array_agg(key))
        FROM (SELECT board, key FROM old_rows UNION ALL SELECT board, key FROM new_rows) changed;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER count_inserted AFTER INSERT ON games_standing REFERENCING NEW TABLE AS new_rows
FOR EACH STATEMENT EXECUTE FUNCTION games_standings_changed();
CREATE TRIGGER count_updated AFTER UPDATE ON games_standing REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
FOR EACH STATEMENT EXECUTE FUNCTION games_standings_changed();
CREATE TRIGGER count_deleted AFTER DELETE ON games_standing REFERENCING OLD TABLE AS old_rows
FOR EACH STATEMENT EXECUTE FUNCTION games_standings_changed();
"""

DROP = """
DROP FUNCTION games_standings_changed() CASCADE;
DROP FUNCTION games_recount_buckets(text[], bytea[]);
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [migrations.RunSQL([CREATE], [DROP])]
