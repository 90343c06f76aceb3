WITH blocks AS (
    SELECT NULL::VARCHAR AS block, NULL::DATE AS snapshot_date, NULL::VARCHAR AS company_id,
        NULL::VARCHAR AS token, NULL::BIGINT AS count
    WHERE false
    {% for model in feature_models(sparse=True) %}
    UNION ALL
    SELECT '{{ model.name }}', snapshot_date, company_id, token, count FROM {{ ref(model.name) }}
    {% endfor %}
),

studied AS (
    SELECT * FROM blocks JOIN {{ ref('study_rows') }} USING (snapshot_date, company_id)
),

-- Chosen on the training rows alone, so that the test snapshot cannot shape the model's inputs.
vocabulary AS (
    SELECT block, token
    FROM studied
    WHERE NOT is_test
    GROUP BY block, token
    QUALIFY row_number() OVER (PARTITION BY block ORDER BY count(*) DESC, token) <= 500
)

SELECT block, token, snapshot_date, company_id, count
FROM studied
SEMI JOIN vocabulary USING (block, token)
