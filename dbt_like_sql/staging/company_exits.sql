WITH recorded AS (
    SELECT company_id, exited_on, greatest(known_on, exited_on) AS known_on, kind, price_usd, acquirer
    FROM {{ ref('exits') }}
    UNION ALL BY NAME
    SELECT * FROM {{ parts('company_exits') }}
)

SELECT *
FROM recorded
WHERE {{ known_by('known_on', partition_day) }}
QUALIFY row_number() OVER (PARTITION BY company_id ORDER BY known_on, exited_on, price_usd DESC, kind, acquirer) = 1
