SELECT *
FROM {{ ref('population') }}
{% for model in feature_models() %}
LEFT JOIN {{ ref(model.name) }} USING (snapshot_date, company_id)
{% endfor %}
