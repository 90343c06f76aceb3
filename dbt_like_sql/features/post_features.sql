{% from 'presence.sql' import months %}
{% set kind = "CASE WHEN network = 'hacker_news' THEN 'story' WHEN is_own THEN 'own' ELSE 'mention' END" %}

WITH posts AS NOT MATERIALIZED (
    SELECT *, {{ kind }} AS kind FROM {{ ref('recent_posts') }}
),

-- A month counts as read if 20 of its days were, as accounts are read weekly. Only then does no post mean zero.
months_read AS (
    SELECT DISTINCT snapshot_date, company_id, {{ kind }} AS kind, month
    FROM {{ ref('post_periods') }}
    JOIN {{ months(ref('snapshots')) }} USING (snapshot_date)
    GROUP BY snapshot_date, company_id, network, is_own, month
    HAVING sum(greatest(least(read_until, last_day) - greatest(read_from, first_day) + 1, 0)) >= 20
),

languages AS (
    SELECT snapshot_date, company_id, month, language
    FROM posts
    WHERE kind = 'own' AND language IS NOT NULL
    GROUP BY snapshot_date, company_id, month, language
    QUALIFY row_number() OVER (PARTITION BY snapshot_date, company_id, month ORDER BY count(*) DESC, language) = 1
),

own_months AS (
    SELECT
        snapshot_date,
        company_id,
        month,
        count(post_id) AS posts,
        avg(likes) AS mean_likes,
        max(likes) AS max_likes,
        avg(reposts) AS mean_reposts,
        max(reposts) AS max_reposts
    FROM months_read
    LEFT JOIN posts USING (snapshot_date, company_id, kind, month)
    WHERE kind = 'own'
    GROUP BY ALL
),

measures AS MATERIALIZED (
    SELECT * FROM own_months LEFT JOIN languages USING (snapshot_date, company_id, month)
),

-- Twelve joins, which are quicker than a pivot's 72 aggregates.
monthly AS (
    SELECT *
    FROM (SELECT DISTINCT snapshot_date, company_id FROM measures)
    {% for month in range(1, 13) %}
    LEFT JOIN (
        SELECT snapshot_date, company_id, COLUMNS('^(posts|.*_likes|.*_reposts|language)$') AS "\0_month_{{ month }}"
        FROM measures
        WHERE month = {{ month }}
    ) USING (snapshot_date, company_id)
    {% endfor %}
),

-- A year's totals are given only while the source is up to date.
years AS (
    SELECT
        snapshot_date,
        company_id,
        kind,
        count(post_id) AS posts,
        count(post_id) FILTER (month <= 3) AS posts_last_quarter,
        snapshot_date - max(posted_on) AS days_since_post,
        avg(likes) AS mean_likes,
        max(likes) AS max_likes,
        count(DISTINCT network || ':' || author) AS authors
    FROM (SELECT snapshot_date, company_id, kind FROM months_read WHERE month = 1)
    LEFT JOIN posts USING (snapshot_date, company_id, kind)
    GROUP BY snapshot_date, company_id, kind
),

mentioned AS (
    SELECT snapshot_date, company_id, kind, count(DISTINCT network || ':' || name) AS users
    FROM (SELECT snapshot_date, company_id, kind, network, unnest(mentions) AS name FROM posts WHERE kind = 'own')
    GROUP BY ALL
),

yearly AS (
    SELECT
        snapshot_date,
        company_id,
        any_value(posts) FILTER (kind = 'own') AS posts_last_year,
        any_value(days_since_post) FILTER (kind = 'own') AS days_since_post,
        any_value(mean_likes) FILTER (kind = 'own') AS mean_likes_last_year,
        any_value(coalesce(users, 0)) FILTER (kind = 'own') AS users_mentioned,
        any_value(authors) FILTER (kind = 'mention') AS users_mentioning,
        any_value(posts) FILTER (kind = 'story') AS hn_stories_last_year,
        any_value(posts_last_quarter) FILTER (kind = 'story') AS hn_stories_last_quarter,
        any_value(max_likes) FILTER (kind = 'story') AS hn_max_points
    FROM years
    LEFT JOIN mentioned USING (snapshot_date, company_id, kind)
    GROUP BY ALL
),

audiences AS (
    SELECT snapshot_date, company_id, sum(followers) AS followers, sum(mentions_last_month) AS x_mentions_last_month
    FROM (
        SELECT DISTINCT ON (snapshot_date, company_id, network) *
        FROM {{ as_of('account_readings', days=60) }}
        ORDER BY known_on DESC, batch_id DESC, followers DESC, mentions_last_month DESC
    )
    GROUP BY ALL
)

SELECT
    *,
    posts_month_1 + posts_month_2 + posts_month_3 AS posts_last_quarter,
    (posts_last_quarter + 1) / (posts_month_4 + posts_month_5 + posts_month_6 + 1) AS posting_trend
FROM monthly
FULL JOIN yearly USING (snapshot_date, company_id)
FULL JOIN audiences USING (snapshot_date, company_id)
