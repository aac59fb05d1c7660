"""Pages to print or keep: crib sheets, boards, worksheets and reviews."""
