SELECT open.*
FROM {{ parts('review') }} AS open
ANTI JOIN {{ ref('link_decisions') }} USING (review_id, company_id)
