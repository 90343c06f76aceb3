WITH investments AS (
    SELECT * FROM {{ ref('investments') }}
),

-- An investment shares the fate of the imported round of its day: a rejection, or a new date, stage or amount.
matched AS (
    SELECT
        investments.*,
        imported.report_id IS NOT NULL AND corrected.report_id IS NULL AS is_rejected,
        corrected.announced_on AS new_announced_on,
        nullif(corrected.stage, imported.stage) AS new_stage,
        nullif(corrected.amount_usd, imported.amount_usd) AS new_amount_usd,
        investments.stage IS NOT DISTINCT FROM imported.stage AS has_its_stage
    FROM investments
    LEFT JOIN {{ ref('imported_reports') }} AS imported
        ON imported.company_id = investments.company_id
        AND imported.announced_on = investments.announced_on
        AND {{ known_by('imported.known_on', 'investments.known_on') }}
    LEFT JOIN {{ ref('corrected_reports') }} AS corrected USING (report_id)
    QUALIFY has_its_stage = max(has_its_stage) OVER (
        PARTITION BY investor_id, investments.company_id, investments.announced_on, investments.known_on
    )
),

corrected AS (
    SELECT
        investor_id, company_id,
        coalesce(new_announced_on, announced_on) AS announced_on,
        greatest(new_announced_on, known_on) AS known_on,
        coalesce(new_stage, stage) AS stage,
        coalesce(new_amount_usd, round_amount_usd) AS round_amount_usd
    FROM matched
    WHERE NOT is_rejected
)

SELECT *
FROM corrected
-- The same deal in two files is one, as it was first known.
QUALIFY row_number() OVER (
    PARTITION BY investor_id, company_id, announced_on ORDER BY known_on, round_amount_usd DESC, stage
) = 1
