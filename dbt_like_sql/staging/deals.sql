SELECT investor_id, company_id, announced_on, known_on, stage, round_amount_usd
FROM {{ ref('investments') }}
-- The same deal in two files is one, as it was first known.
QUALIFY row_number() OVER (
    PARTITION BY investor_id, company_id, announced_on ORDER BY known_on, round_amount_usd DESC, stage
) = 1
