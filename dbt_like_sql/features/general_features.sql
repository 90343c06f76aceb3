SELECT snapshot_date, company_id, country, region, sector
FROM {{ ref('population') }}
JOIN {{ ref('all_companies') }} USING (company_id)
