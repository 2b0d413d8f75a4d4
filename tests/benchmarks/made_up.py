"""Rows for benchmarks, made in SQL because a million are needed."""

ADD_USERS = """
    INSERT INTO accounts_user (
        username, username_key, username_skeleton, password, email, email_key, is_superuser, is_guest, is_active,
        is_staff, created_at, autoplay, auto_complete, winnable, face_up
    )
    SELECT name, name, name, '!', '', '', false, false, true, false, now(), true, true, false, false
    FROM generate_series(1, %s), left(md5(random()::text || generate_series), 20) name RETURNING id
"""
