-- A round from the news admits nobody: a list holds companies because they raised, perhaps only later.
WITH first_rounds AS (
    SELECT company_id, min(known_on) AS known_on
    FROM {{ ref('corrected_reports') }}
    WHERE origin = 'import'
    GROUP BY company_id
),

spans AS (
    SELECT
        company_id,
        least(first_rounds.known_on, companies.tracked_since) AS entered_on,
        coalesce(exits.known_on, 'infinity') AS left_on
    FROM {{ ref('all_companies') }} AS companies
    LEFT JOIN first_rounds USING (company_id)
    LEFT JOIN {{ ref('company_exits') }} AS exits USING (company_id)
)

SELECT snapshot_date, company_id
FROM {{ ref('snapshots') }}
JOIN spans ON {{ known_by('entered_on', 'snapshot_date') }} AND NOT {{ known_by('left_on', 'snapshot_date') }}
