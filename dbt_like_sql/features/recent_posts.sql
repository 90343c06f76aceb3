{% from 'presence.sql' import months %}

-- Day by day, so that posts meet their months in a hash join.
WITH days AS (
    SELECT snapshot_date, month, unnest(generate_series(first_day, last_day, INTERVAL 1 DAY))::DATE AS posted_on
    FROM {{ months(ref('snapshots')) }}
),

wanted AS (
    SELECT company_id, network, post_id FROM {{ ref('posts') }} WHERE known_on IN (SELECT posted_on FROM days)
),

-- Of the readings whose likes became known on one day, the first stands: reading a post again rewrites no history.
readings AS (
    SELECT
        company_id, network, post_id, is_own, author, language, likes, reposts, known_on, likes_known_on,
        if(is_repost, NULL, hashtags) AS hashtags,
        if(is_repost, NULL, mentions) AS mentions
    FROM {{ ref('posts') }}
    SEMI JOIN wanted USING (company_id, network, post_id)
    QUALIFY row_number() OVER (
        PARTITION BY company_id, network, post_id, likes_known_on ORDER BY is_own DESC, batch_id, likes DESC, reposts DESC
    ) = 1
),

-- A reading holds until the next one's likes are known. The first also holds, without likes, before its own are.
versions AS (
    SELECT
        * EXCLUDE (known_on),
        first(known_on) OVER post AS posted_on,
        if(row_number() OVER post = 1, known_on, likes_known_on) AS holds_from,
        lead(likes_known_on, 1, 'infinity') OVER post AS superseded_on
    FROM readings
    WINDOW post AS (PARTITION BY company_id, network, post_id ORDER BY likes_known_on)
)

SELECT
    * REPLACE (
        if({{ known_by('likes_known_on', 'snapshot_date') }}, likes, NULL) AS likes,
        if({{ known_by('likes_known_on', 'snapshot_date') }}, reposts, NULL) AS reposts
    )
FROM versions
JOIN days USING (posted_on)
SEMI JOIN {{ ref('post_periods') }} USING (snapshot_date, company_id, network, is_own)
WHERE {{ known_by('holds_from', 'snapshot_date') }} AND NOT {{ known_by('superseded_on', 'snapshot_date') }}
