WITH imported AS (
    SELECT
        company_id, name, domain, description, sector, country, region, city, founded_on, tracked_since,
        'import' AS origin
    FROM {{ ref('listed_companies') }}
    WHERE is_tracked
),

last_edits AS (
    SELECT company_id, arg_max(action, batch_id) AS action
    FROM {{ ref('company_edits') }}
    GROUP BY company_id
),

found AS (
    SELECT found.*
    FROM {{ parts('all_companies') }} AS found
    ANTI JOIN {{ ref('listed_companies') }} USING (company_id)
    LEFT JOIN last_edits USING (company_id)
    WHERE coalesce(last_edits.action, 'track') = 'track'
    QUALIFY row_number() OVER (PARTITION BY company_id ORDER BY tracked_since, origin) = 1
)

SELECT * FROM imported
UNION ALL BY NAME
SELECT * FROM found
