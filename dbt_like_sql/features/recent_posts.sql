{% from 'presence.sql' import months %}

-- Day by day, so that posts meet their months in a hash join.
WITH days AS (
    SELECT snapshot_date, month, unnest(generate_series(first_day, last_day, INTERVAL 1 DAY))::DATE AS posted_on
    FROM {{ months(ref('snapshots')) }}
),

-- The latest reading whose likes were known stands, or else the first. Of those whose likes became known on one day,
-- it is the first: reading a post again rewrites no history.
readings AS (
    SELECT *, coalesce({{ known_by('likes_known_on', 'snapshot_date') }}, false) AS has_likes
    FROM {{ ref('posts') }}
    JOIN days ON known_on = posted_on
    QUALIFY row_number() OVER (
        PARTITION BY snapshot_date, company_id, network, post_id
        ORDER BY has_likes DESC, abs(snapshot_date - likes_known_on), is_own DESC, batch_id, likes DESC, reposts DESC
    ) = 1
)

SELECT
    * REPLACE (
        if(has_likes, likes, NULL) AS likes,
        if(has_likes, reposts, NULL) AS reposts,
        if(is_repost, NULL, hashtags) AS hashtags,
        if(is_repost, NULL, mentions) AS mentions
    )
FROM readings
SEMI JOIN {{ ref('post_periods') }} USING (snapshot_date, company_id, network, is_own)
