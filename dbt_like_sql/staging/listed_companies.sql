{% set described = ['name', 'domain', 'website', 'description', 'sector', 'country', 'region', 'city', 'founded_on',
    'twitter', 'bluesky', 'mastodon', 'registry_number'] %}

WITH last_edits AS (
    SELECT company_id, arg_max(action, batch_id) AS action
    FROM {{ ref('company_edits') }}
    WHERE action != 'merge'
    GROUP BY company_id
),

-- A company's own rows outrank those of companies merged into it; then the latest file wins, field by field.
ranked AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY company_id ORDER BY imported_id = company_id DESC, batch_id DESC, imported_id, name
        ) AS precedence
    FROM {{ ref('companies') }}
),

combined AS (
    SELECT
        company_id,
        {% for column in described %}arg_min({{ column }}, precedence) AS {{ column }}, {% endfor %}
        min(tracked_since) AS tracked_since,
        list(name) || flatten(list(former_names)) AS all_names
    FROM ranked
    GROUP BY company_id
)

SELECT
    combined.* EXCLUDE (all_names) REPLACE (coalesce(name, company_id) AS name),
    list_sort(list_filter(list_distinct(all_names), lambda other: other != name)) AS former_names,
    last_edits.action IS DISTINCT FROM 'untrack' AS is_tracked
FROM combined
LEFT JOIN last_edits USING (company_id)
