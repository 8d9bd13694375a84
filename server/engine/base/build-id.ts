/** The build puts a hash of all its code here, so that nothing cached by one build is used by another. */
export const BUILD_ID = 'the-build-id-goes-here';
