from tests.browser.checks import assert_fits_a_phone, sign_in


def test_sign_in_page(page, student):
    sign_in(page, student)
    page.goto("/sign-in/")
    assert page.get_by_role("button", name="Sign out").is_visible()
    assert_fits_a_phone(page)
