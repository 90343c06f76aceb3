-- Only where the entity is beyond doubt: one matched by name may be a predecessor, wound up after a move.
WITH matches AS (
    SELECT *
    FROM {{ ref('register_matches') }}
    WHERE points >= 100  -- what an id or a number weighs
        OR evidence = 'found through this filing'
),

exits AS (
    SELECT register, number, least(closed_on, known_on) AS exited_on, known_on, 'closure' AS kind
    FROM {{ ref('register_entries') }}
    WHERE status = 'closed'
    UNION ALL
    -- It went public on some day before it filed.
    SELECT 'SEC', cik, known_on, known_on, 'ipo'
    FROM {{ ref('form_d_filings') }}
    WHERE is_public
)

SELECT company_id, exited_on, exits.known_on, kind, NULL AS price_usd, NULL AS acquirer
FROM exits
JOIN matches USING (register, number)
WHERE {{ known_by('matches.known_on', 'exits.known_on') }}
QUALIFY row_number() OVER (PARTITION BY company_id ORDER BY exits.known_on, exited_on, kind) = 1
