{% set features = feature_models() | sum(attribute='features', start=[]) %}

WITH by_day AS (
    {% for group, columns in features | groupby('feature_group') %}
    SELECT
        '{{ group }}' AS feature_group,
        snapshot_date,
        ({% for column in columns %}count("{{ column.name }}"){{ ' + ' if not loop.last }}{% endfor %})
            / count(*) / {{ columns | length }} AS filled_share,
        count(*) FILTER ({% for column in columns %}"{{ column.name }}" IS NOT NULL{{ ' OR ' if not loop.last }}{% endfor %})
            / count(*) AS company_share
    FROM {{ ref('feature_matrix') }}
    WHERE snapshot_date > {{ partition_day }} - 125
    GROUP BY snapshot_date
    {{ 'UNION ALL' if not loop.last }}
    {% endfor %}
)

SELECT
    feature_group,
    any_value(company_share) FILTER (snapshot_date = {{ partition_day }}) AS company_share,
    any_value(filled_share) FILTER (snapshot_date = {{ partition_day }}) AS filled_share,
    max(filled_share) FILTER (snapshot_date < {{ partition_day }}) AS earlier_filled_share
FROM by_day
GROUP BY feature_group
