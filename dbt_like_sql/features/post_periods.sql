-- Weekly readings restate one growing period. Ending it at the snapshot keeps the earlier snapshots as they were.
WITH periods AS (
    SELECT
        company_id, network, is_own, read_from, known_on,
        max(read_until) AS read_until,
        min(account_created_on) AS account_created_on
    FROM {{ ref('post_coverage') }}
    GROUP BY ALL
)

SELECT
    snapshot_date, company_id, network, is_own, read_from,
    least(max(read_until), snapshot_date) AS read_until,
    min(account_created_on) AS account_created_on
FROM periods
JOIN {{ ref('snapshots') }} ON {{ known_by('known_on', 'snapshot_date') }}
SEMI JOIN {{ ref('population') }} USING (snapshot_date, company_id)
GROUP BY snapshot_date, company_id, network, is_own, read_from
