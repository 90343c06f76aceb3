{% from 'presence.sql' import months, periods_read %}

-- Of the readings whose likes became known on one day, the first stands: reading a post again rewrites no history.
WITH readings AS (
    SELECT DISTINCT ON (company_id, network, post_id, likes_known_on)
        company_id, network, post_id, is_own, is_repost, author, language, hashtags, mentions, likes, reposts,
        known_on, likes_known_on
    FROM {{ ref('posts') }}
    ORDER BY is_own DESC, batch_id, likes DESC, reposts DESC
),

months AS {{ months(ref('snapshots')) }},

paired AS (
    SELECT snapshot_date, month, readings.*, {{ known_by('likes_known_on', 'snapshot_date') }} AS are_likes_known
    FROM readings
    JOIN months ON known_on >= first_day AND {{ known_by('known_on', 'last_day') }}
    SEMI JOIN {{ ref('population') }} USING (snapshot_date, company_id)
    SEMI JOIN {{ periods_read(ref('snapshots'), ref('post_coverage'), known_by) }}
        USING (snapshot_date, company_id, network, is_own)
)

-- The latest reading whose likes were known by the snapshot, or else the first, without its likes.
SELECT DISTINCT ON (snapshot_date, company_id, network, post_id)
    * REPLACE (
        if(are_likes_known, likes, NULL) AS likes,
        if(are_likes_known, reposts, NULL) AS reposts,
        if(is_repost, [], hashtags) AS hashtags,
        if(is_repost, [], mentions) AS mentions
    ),
    known_on AS posted_on
FROM paired
ORDER BY are_likes_known DESC, abs(likes_known_on - snapshot_date)
